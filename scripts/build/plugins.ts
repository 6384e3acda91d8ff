// Each folder with a plugin.json becomes a self-contained dist/plugins/<name>/. Three files are special:
//   main.ts              is bundled, with its libraries, into main.mjs
//   guardrails/index.ts  exports GUARDRAILS, from which the manifest's `guardrails` and `settings` are written
//   vendored.json        {"name in the plugin": "path in node_modules"}, for what cannot be bundled, such as WebAssembly
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { manifestFieldsOf, type Guardrail } from '../../plugins/sdk/guardrails.ts';
import { ROOT } from '../set-up/basics.ts';
import type { Part } from './dist.ts';
import { bundleForNode } from './node-bundle.ts';

const PARENTS = [join(ROOT, 'plugins'), join(ROOT, 'plugins', 'examples')];

// A pin hashes the folder, so nothing that varies between checkouts may be copied into it.
const NOT_SHIPPED = /\.ts$|(^|[\\/])(__pycache__|node_modules|\.DS_Store|vendored\.json)([\\/]|$)/;

export const plugins: Part = {
  name: 'plugins',
  inputs: ['plugins'],
  async build(outDir): Promise<void> {
    for (const parent of PARENTS) {
      for (const name of readdirSync(parent)) {
        const source = join(parent, name);
        if (existsSync(join(source, 'plugin.json'))) await buildPlugin(source, join(outDir, name));
      }
    }
  },
};

async function buildPlugin(source: string, outDir: string): Promise<void> {
  for (const [name, from] of [...ownFiles(source), ...vendoredFiles(source)]) {
    mkdirSync(dirname(join(outDir, name)), { recursive: true });
    copyFileSync(from, join(outDir, name));
  }
  await completeManifest(source, outDir);
  const main = join(source, 'main.ts');
  if (!existsSync(main)) return;
  await bundleForNode({ main }, outDir, { entryFileNames: 'main.mjs', codeSplitting: false });
}

function ownFiles(source: string): [string, string][] {
  return readdirSync(source, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(source, join(entry.parentPath, entry.name)))
    .filter((name) => !NOT_SHIPPED.test(name))
    .map((name) => [name, join(source, name)]);
}

function vendoredFiles(source: string): [string, string][] {
  const list = join(source, 'vendored.json');
  if (!existsSync(list)) return [];
  return Object.entries(readJson(list)).map(([name, path]) => [name, join(ROOT, 'node_modules', String(path))]);
}

async function completeManifest(source: string, outDir: string): Promise<void> {
  const list = join(source, 'guardrails', 'index.ts');
  if (!existsSync(list)) return;
  const { GUARDRAILS } = (await import(pathToFileURL(list).href)) as { GUARDRAILS: Guardrail[] };
  const manifest = { ...readJson(join(source, 'plugin.json')), ...manifestFieldsOf(GUARDRAILS) };
  writeFileSync(join(outDir, 'plugin.json'), `${JSON.stringify(manifest, null, 2)}\n`);
}

function readJson(path: string): Record<string, unknown> {
  return JSON.parse(readFileSync(path, 'utf8')) as Record<string, unknown>;
}
