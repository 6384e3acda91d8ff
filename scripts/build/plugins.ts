import { cpSync, existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ROOT, type Part } from './dist.ts';
import { bundleForNode } from './node-bundle.ts';

const EXAMPLES = join(ROOT, 'plugins', 'examples');

// A pin hashes the folder, so nothing that varies between checkouts may be copied into it.
const NOT_SHIPPED = /\.ts$|^(__pycache__|node_modules|\.DS_Store)$/;

export const plugins: Part = {
  name: 'plugins',
  inputs: ['plugins'],
  async build(outDir): Promise<void> {
    for (const name of readdirSync(EXAMPLES)) {
      const source = join(EXAMPLES, name);
      if (existsSync(join(source, 'plugin.json'))) await buildPlugin(source, join(outDir, name));
    }
  },
};

async function buildPlugin(source: string, outDir: string): Promise<void> {
  cpSync(source, outDir, { recursive: true, filter: (path) => !NOT_SHIPPED.test(basename(path)) });
  const main = join(source, 'main.ts');
  if (existsSync(main)) await bundleForNode({ main }, outDir, { entryFileNames: 'main.mjs', codeSplitting: false });
}
