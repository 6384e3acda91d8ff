import type { BuildOptions, Rolldown } from 'vite';
import { ROOT } from './dist.ts';

/** Bundles `input` for Node as readable ESM, with every library inside except the two native ones. */
export async function bundleForNode(
  input: Record<string, string>,
  outDir: string,
  output: Rolldown.OutputOptions,
  license: BuildOptions['license'] = false,
): Promise<void> {
  // Loaded late, so that finding the build current costs next to nothing.
  const { build } = await import('vite');
  await build({
    configFile: false,
    root: ROOT,
    publicDir: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['electron', 'better-sqlite3'] },
    build: {
      ssr: true,
      target: 'node22.15',
      outDir,
      emptyOutDir: false,
      minify: false,
      license,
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
