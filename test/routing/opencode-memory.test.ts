import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { digestOfInputs } from '../../src-main/agents/opencode-inputs.ts';
import { launcherFor } from '../../src-main/agents/registry.ts';
import { standInMachine, type Variables } from '../support/stand-in.ts';

const MODELS = JSON.stringify([{ id: 'm', providerID: 'anthropic', api: { npm: '@ai-sdk/anthropic', url: '' } }]);
const AUTH = '~/.local/share/opencode/auth.json';

function opencodeMachine(more: Variables = {}) {
  const machine = standInMachine();
  vi.stubEnv('GATEHOUSE_HOME', machine.pathOf('~/gatehouse'));
  const env: Variables = { ...machine.env, MODELS, OPENCODE_TEST_MANAGED_CONFIG_DIR: machine.pathOf('~/etc'), ...more };
  const program = join(env['PATH'].split(delimiter)[0], 'opencode');
  const log = machine.pathOf('~/starts');
  appendFileSync(program, `require('fs').appendFileSync(${JSON.stringify(log)}, '.');`);
  const place = { args: [], env, folder: machine.cwd, program: ['opencode'] };
  const onWait = vi.fn<(what: string) => void>();
  return {
    ...machine,
    onWait,
    env,
    program,
    digest: () => digestOfInputs(place),
    async launch(run = 'run') {
      rmSync(log, { force: true });
      const routeTo = async () => `http://127.0.0.1:7447/opencode~${run}/anthropic`;
      const launch = await launcherFor('opencode')({ ...place, routeTo, onWait, scratchFile: (name) => name });
      return { content: launch.env['OPENCODE_CONFIG_CONTENT'], starts: existsSync(log) ? readFileSync(log).length : 0 };
    },
  };
}

test('a second launch starts opencode no extra time, and is routed to its own run', async () => {
  const machine = opencodeMachine();
  const first = await machine.launch('first');
  expect(first.starts).toBe(3);
  expect(await machine.launch('second')).toEqual({ starts: 0, content: first.content.replace('first', 'second') });
  machine.write({ 'opencode.json': {} });
  expect((await machine.launch()).starts).toBe(3);
});

test('the user is told of the wait, and only where there is one', async () => {
  const machine = opencodeMachine();
  await machine.launch();
  await machine.launch();
  expect(machine.onWait.mock.calls).toEqual([[expect.stringContaining('asking opencode')]]);
});

test.for([
  ['a plugin', { plugin: ['some-plugin'] }],
  ['a URL with a secret', { provider: { anthropic: { options: { baseURL: 'https://gateway.example/v1?key=1' } } } }],
] as const)('with %s, opencode is asked each time', async ([, config]) => {
  const machine = opencodeMachine({ CONFIG: JSON.stringify(config) });
  await machine.launch();
  expect((await machine.launch()).starts).toBe(3);
});

test('each source of its settings counts, but not the terminal or a renewed token', () => {
  const machine = opencodeMachine();
  const digests = [machine.digest()];
  for (const files of [
    { '../opencode.jsonc': '{ "model": "{file:~/model.txt}" }' },
    { '~/model.txt': 'a/b' },
    { '.opencode/opencode.json': {} },
    { '.opencode/plugins/mine.ts': '' },
    { '~/.config/opencode/config.json': {} },
    { '~/etc/opencode.json': {} },
    { '~/.cache/opencode/models.json': {} },
    { [AUTH]: { openai: { type: 'api', key: 'dummy' } } },
    { [AUTH]: { openai: { type: 'oauth', access: 'one' } } },
  ]) {
    machine.write(files);
    digests.push(machine.digest());
  }
  appendFileSync(machine.program, '// A new version');
  digests.push(machine.digest());
  machine.env['GROQ_API_KEY'] = 'dummy';
  digests.push(machine.digest());
  expect(new Set(digests.filter(Boolean)).size).toBe(digests.length);

  machine.write({ [AUTH]: { openai: { type: 'oauth', access: 'two' } } });
  Object.assign(machine.env, { TERM_SESSION_ID: '2', OLDPWD: '/' });
  expect(machine.digest()).toBe(digests.at(-1));
});

test('nothing is kept where a server has a say', () => {
  const machine = opencodeMachine();
  const path = machine.pathOf('~/.local/share/opencode/opencode.db');
  mkdirSync(dirname(path), { recursive: true });
  const database = new Sqlite(path).exec('CREATE TABLE account_state (active_org_id text)');
  expect(machine.digest()).toBeDefined();
  database.exec("INSERT INTO account_state VALUES ('org')").close();
  expect(machine.digest()).toBeUndefined();

  rmSync(path);
  machine.write({ [AUTH]: { 'https://company.example': { type: 'wellknown' } } });
  expect(machine.digest()).toBeUndefined();
});
