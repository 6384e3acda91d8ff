// The renderer's build. scripts/build.ts runs it, beside the bundles for Node.
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: join(import.meta.dirname, 'src-renderer'),
  plugins: [react()],
  build: {
    // The content security policy allows files of our own origin only, so nothing may be inlined.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    // Loaded from this machine, where size matters little.
    chunkSizeWarningLimit: 2000,
  },
});
