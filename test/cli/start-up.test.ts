import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pathWithShells } from '../../src-main/home/shell-path.ts';
import { scratchFolder, startGatehouse } from '../support/gatehouse.ts';

/** Notes every file of ours that is loaded, and whether `fetch` is. */
const SPY = `
const files = [];
require('module').registerHooks({ load: (url, context, next) => (files.push(url), next(url, context)) });
process.on('exit', () => {
  const hasFetch = process.moduleLoadList.some((name) => name.includes('undici'));
  require('fs').writeFileSync(__filename + '.json', JSON.stringify({ files, hasFetch }));
});`;

test('`status`, `log` and `run` load no other command, no schema library and no `fetch`', async () => {
  const gatehouse = await startGatehouse();
  const spy = join(gatehouse.folder, 'spy.cjs');
  writeFileSync(spy, SPY);
  for (const args of [['status'], ['log'], ['run', '--', 'true', 'Hello']]) {
    const options = { cwd: gatehouse.folder, env: { NODE_OPTIONS: `--require ${spy}` } };
    expect(await gatehouse.cli(args, options)).toMatchObject({ code: 0 });
    const { files, hasFetch } = JSON.parse(readFileSync(`${spy}.json`, 'utf8'));
    const code = files.flatMap((url: string) => (url.startsWith('file:') ? readFileSync(new URL(url), 'utf8') : []));
    const sources = code.join('').match(/(?<=^\/\/ )\S+$/gm);
    expect(sources).toContain('src-main/cli/program.ts');
    expect(sources.filter((path: string) => /cli\/(main|policy-commands)|\/(zod|ajv|hono)\//.test(path))).toEqual([]);
    expect({ args, hasFetch }).toEqual({ args, hasFetch: false });
  }
});

test("an app started without a terminal finds the PATH of the user's shell, whatever the profile prints", async () => {
  const HOME = scratchFolder();
  writeFileSync(join(HOME, '.bash_profile'), 'echo Welcome; PATH=/opt/homebrew/bin:/usr/bin');
  const env = { HOME, PATH: '/usr/bin:/sbin' };
  expect(await pathWithShells('/bin/bash', env)).toBe('/opt/homebrew/bin:/usr/bin:/sbin');
  expect(await pathWithShells(join(HOME, 'no-such-shell'), env)).toBe(env.PATH);
});
