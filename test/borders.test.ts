// Lints a made-up tree with the project's own rules, to show that each border holds.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');

const FOLDERS = ['api', 'contract', 'contract/filter', 'dialects', 'outline', 'proxy']
  .map((name) => `src-main/${name}`)
  .concat('src-renderer', 'plugins/sdk');

const FORBIDDEN = [
  ...[...FOLDERS, 'src-main/record', 'src-main/home'].map((folder) => [folder, 'electron']),
  ...[...FOLDERS, 'src-main/desktop'].map((folder) => [folder, 'better-sqlite3']),
  ['src-main/cli', 'electron/main'],
  ['src-renderer', '../src-main/service.ts'],
  ['src-renderer/feed', '../../src-main/record/query.ts'],
  ['src-renderer', 'node:fs'],
  ['plugins/examples/one', '../../../src-main/contract/names.ts'],
  ['src-main/contract', 'node:crypto'],
  ['src-main/contract', 'crypto'],
  ['src-main/contract', '../home/paths.ts'],
  ['src-main/contract', '../../plugins/sdk/serve.ts'],
  ['src-main/contract/filter', '../../home/paths.ts'],
  ...['node:fs', 'node:fs/promises', 'fs', 'node:net', 'node:http', 'node:child_process'].flatMap((module) => [
    ['src-main/dialects/anthropic', module],
    ['src-main/outline', module],
  ]),
  ...['exchange', 'judge', 'record', 'policy', 'dialects'].map((name) => ['src-main/proxy', `../${name}/any.ts`]),
];

const ALLOWED = [
  ['src-main/desktop', 'electron'],
  ['src-main/record', 'better-sqlite3'],
  ['src-main/home', 'better-sqlite3'],
  ['src-renderer/feed', '../../src-main/contract/client.ts'],
  ['plugins/examples/one', '../../sdk/protocol.ts'],
  ['src-main/contract', '../../plugins/sdk/protocol.ts'],
  ['src-main/contract', './names.ts'],
  ['src-main/contract/filter', '../names.ts'],
  ['src-main/dialects', 'node:crypto'],
  ['src-main/proxy', 'node:http'],
  ['src-main/proxy', '../contract/exchange.ts'],
];

const BORDER_RULE = /no-restricted-imports|no-nodejs-modules/;
const tree = mkdtempSync(join(tmpdir(), 'gatehouse-borders-'));
let diagnostics: { filename: string; code: string }[];

const fileFor = (folder, module) => `${folder}/${module.replaceAll(/\W/g, '_')}.ts`;
const rulesBrokenBy = (file) => diagnostics.filter(({ filename }) => filename === file).map(({ code }) => code);

function write(file, source) {
  mkdirSync(dirname(join(tree, file)), { recursive: true });
  writeFileSync(join(tree, file), source);
}

beforeAll(() => {
  for (const [folder, module] of [...FORBIDDEN, ...ALLOWED]) {
    write(fileFor(folder, module), `import * as all from '${module}';\nexport const used = all;\n`);
  }
  write('src-main/api/lazy.ts', `export const lazy = import('electron');\n`);
  write('src-main/api/passed-on.ts', `export { app } from 'electron';\n`);
  write('src-main/api/hen.ts', `import { egg } from './egg.ts';\nexport const hen = (): unknown => egg;\n`);
  write('src-main/api/egg.ts', `import { hen } from './hen.ts';\nexport const egg = (): unknown => hen;\n`);
  copyFileSync(join(ROOT, '.oxlintrc.json'), join(tree, '.oxlintrc.json'));

  const oxlint = join(ROOT, 'node_modules', 'oxlint', 'bin', 'oxlint');
  const { stdout } = spawnSync(process.execPath, [oxlint, '--format', 'json'], { cwd: tree, encoding: 'utf8' });
  ({ diagnostics } = JSON.parse(stdout));
});

afterAll(() => rmSync(tree, { recursive: true }));

test.each(FORBIDDEN)('%s may not import %s', (folder, module) => {
  expect(rulesBrokenBy(fileFor(folder, module))).toContainEqual(expect.stringMatching(BORDER_RULE));
});

test.each(ALLOWED)('%s may import %s', (folder, module) => {
  expect(rulesBrokenBy(fileFor(folder, module))).toEqual([]);
});

test.each(['lazy', 'passed-on'])('a %s import crosses a border too', (name) => {
  expect(rulesBrokenBy(`src-main/api/${name}.ts`)).toContainEqual(expect.stringMatching(BORDER_RULE));
});

test('a cycle is refused', () => {
  expect(rulesBrokenBy('src-main/api/hen.ts')).toContainEqual(expect.stringContaining('no-cycle'));
});
