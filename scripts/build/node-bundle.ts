import type { Rolldown } from 'vite';
import { ROOT } from '../set-up/basics.ts';
import { LICENSES } from './notices.ts';

/** Bundles `input` for Node as readable ESM, with every library inside except Electron. Their licences go into LICENSES.md. */
export async function bundleForNode(
  input: Record<string, string>,
  outDir: string,
  output: Rolldown.OutputOptions,
): Promise<void> {
  // Loaded late, so that finding the build current costs next to nothing.
  const { build } = await import('vite');
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['electron'] },
    // better-sqlite3 looks for its binaries in ../prebuilds.
    define: { __dirname: 'import.meta.dirname' },
    build: {
      ssr: true,
      target: 'node26',
      outDir,
      emptyOutDir: false,
      minify: false,
      license: { fileName: LICENSES },
      // A fixed cwd keeps the source paths in the output's comments the same wherever the build is started.
      rolldownOptions: {
        cwd: ROOT,
        input,
        // The loader of web-tree-sitter has an `eval`, which would be a warning in every build. The linter covers ours.
        checks: { eval: false },
        output: { format: 'es', minifyInternalExports: false, ...output },
      },
    },
  });
}
