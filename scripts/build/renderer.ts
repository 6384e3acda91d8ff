import { join } from 'node:path';
import { ROOT } from '../set-up/basics.ts';
import type { Part } from './dist.ts';
import { LICENSES } from './notices.ts';

export const renderer: Part = {
  name: 'renderer',
  inputs: ['src-renderer', 'src-main/contract', 'plugins/sdk', 'assets', 'vite.config.ts'],
  async build(outDir): Promise<void> {
    const { build } = await import('vite');
    // Vite keeps an inherited NODE_ENV, and would then ship React's development build.
    process.env['NODE_ENV'] = 'production';
    await build({
      configFile: join(ROOT, 'vite.config.ts'),
      logLevel: 'warn',
      build: { outDir, emptyOutDir: false, license: { fileName: LICENSES } },
    });
  },
};
