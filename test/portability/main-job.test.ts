import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { hashFolder } from '../../src-main/plugin-host/folder.ts';
import { prompt, scratchFolder, startGatehouse } from '../support/gatehouse.ts';

const AGENT = `
const body = JSON.stringify({ model: 'm', max_tokens: 9, messages: [{ role: 'user', content: process.argv[2] }] });
fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST', body }).then(({ ok }) => {
  console.log(JSON.stringify({ ok, args: process.argv.slice(2) }));
});`;

test('an agent behind a script, as npm installs one, gets its arguments whole and is guarded', async () => {
  const gatehouse = await startGatehouse();
  const bin = join(gatehouse.folder, 'my tools');
  mkdirSync(bin);
  writeFileSync(join(bin, 'agent.cjs'), AGENT);
  writeFileSync(join(bin, 'my-agent'), `#!/usr/bin/env node\nrequire('./agent.cjs')`, { mode: 0o755 });
  writeFileSync(join(bin, 'my-agent.cmd'), '@node "%~dp0agent.cjs" %*\r\n');
  const env = { PATH: [bin, dirname(process.execPath), process.env['PATH']].join(delimiter) };
  const run = async (...args: string[]) =>
    JSON.parse((await gatehouse.cli(['run', '--', 'my-agent', ...args], { env, cwd: gatehouse.folder })).stdout);
  await gatehouse.client.pin({ source: 'block-phrase', settings: { phrase: 'forbidden-fruit' } });
  await gatehouse.client.arm({ stages: ['model.request'] });

  const args = ['a "quoted" word & more', '{"a":"%PATH% ^ $HOME"}', 'ends\\', ''];
  expect(await run(...args)).toEqual({ ok: true, args });
  expect(await run('forbidden-fruit')).toMatchObject({ ok: false });
  expect((await gatehouse.send(prompt('Hello'))).status).toBe(200);
  expect(gatehouse.provider.exchanges).toHaveLength(2);
  expect(await gatehouse.cli(['verify'])).toMatchObject({ code: 0 });
});

test('opening a plugin in Finder or Explorer does not change its digest', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'main.py'), 'print(1)');
  const before = await hashFolder(folder);
  for (const name of ['.DS_Store', 'Thumbs.db']) writeFileSync(join(folder, name), 'view');
  expect(await hashFolder(folder)).toEqual(before);
});
