// A user of one installation: a scratch home, a mock provider, the real Claude Code, and a PATH with no Node on it.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Client } from '../../../src-main/contract/client.ts';
import { claudeArgs, claudeEnv, claudePath } from '../../support/claude.ts';
import { scratchFolder } from '../../support/gatehouse.ts';
import { shellTurn, startProvider } from '../../support/mock-provider.ts';
import { pathWith } from './install.ts';

const TOOLS = 'sh bash env git cat touch true dirname readlink mktemp cp'.split(' ');
const NOTHING_SECRET = 'nothing-secret-here';

export const installed = (...path: string[]) => join(process.env['GATEHOUSE_INSTALLS']!, ...path);

export type User = Awaited<ReturnType<typeof newUser>>;

export async function newUser(command: string, { node = false, display = false } = {}) {
  const root = scratchFolder();
  const [work, home, data] = ['work', 'user', 'data'].map((name) => join(root, name));
  mkdirSync(work);
  const PATH = pathWith(join(root, 'tools'), [...TOOLS, ...(node ? ['node'] : [])]);
  symlinkSync(claudePath(), join(PATH, 'claude'));
  const { DISPLAY = '', XAUTHORITY = '' } = process.env;
  const env: Record<string, string> = {
    ...claudeEnv({ home }),
    PATH,
    GATEHOUSE_HOME: data,
    GATEHOUSE_PORT: '0',
    ...(display && { DISPLAY, XAUTHORITY, DBUS_SESSION_BUS_ADDRESS: 'disabled:' }),
  };
  let asked = 'true';
  const provider = await startProvider({ script: (exchange) => shellTurn(asked)(exchange) });

  const exec = (program: string, ...args: string[]) =>
    new Promise<{ code: number | null; output: string }>((resolve) => {
      const child = execFile(program, args, { cwd: work, env }, (error, stdout, stderr) =>
        resolve({ code: child.exitCode, output: stdout + stderr || (error?.message ?? '') }),
      );
      child.stdin?.end();
    });
  const user = {
    root,
    work,
    home,
    data,
    env,
    provider,
    /** Tests may change it. */
    command,
    exec,
    cli: (...args: string[]) => exec(user.command, ...args),
    async succeed(...args: string[]) {
      const result = await user.cli(...args);
      expect(result).toMatchObject({ code: 0, output: expect.any(String) });
      return result.output;
    },
    client: () => new Client(JSON.parse(readFileSync(join(data, 'service.json'), 'utf8'))),
    /** Lets `run` start Gatehouse if it is not running, and points every provider at the mock. */
    async start() {
      await user.succeed('run', '--', 'true');
      const client = user.client();
      for (const name of Object.keys((await client.policy()).providers)) await client.setProvider(name, provider.url);
      return client;
    },
    claude(shellCommand: string) {
      asked = shellCommand;
      return user.cli('run', '--', 'claude', ...claudeArgs('Go on'));
    },
  };
  onTestFinished(async () => {
    await exec(command, 'stop');
    await provider.close();
  });
  return user;
}

/** With a bundled plugin armed, one tool call runs and another does not, and the record has both. */
export async function doMainJob(user: User) {
  await user.succeed('plugin', 'pin', 'tool-policy', '--yes');
  await user.succeed('arm');
  writeFileSync(join(user.work, '.env'), NOTHING_SECRET);

  expect(await user.claude('touch marker')).toEqual({ code: 0, output: expect.stringContaining('done') });
  expect(existsSync(join(user.work, 'marker'))).toBe(true);
  expect(await user.claude('cat .env')).toEqual({ code: 1, output: expect.stringContaining('Gatehouse') });
  expect(user.provider.exchanges.some(({ raw }) => raw.includes(NOTHING_SECRET))).toBe(false);

  expect(JSON.parse(await user.succeed('log', '--json', 'verdict:block'))).toMatchObject({
    agent: 'claude',
    outcome: 'stopped',
    verdicts: expect.arrayContaining([expect.objectContaining({ plugin: 'tool-policy', decision: 'block' })]),
  });
  expect(await user.succeed('log', 'marker')).toContain('touch marker');
  await user.succeed('verify');
}
