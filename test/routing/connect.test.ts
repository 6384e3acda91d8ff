import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { prompt } from '../support/gatehouse.ts';
import { startMachine } from '../support/stand-in.ts';

const GATEWAY = 'https://gateway.example/team';
const CLAUDE = '~/.claude/settings.json';
const CODEX = '~/.codex/config.toml';
const API_KEY_LOGIN = { '~/.codex/auth.json': { OPENAI_API_KEY: 'dummy' } };

describe('connect', () => {
  test('without consent it shows the edit, hides secrets, and changes nothing', async () => {
    const settings =
      '{"env":{"ANTHROPIC_AUTH_TOKEN":"s3cret","ANTHROPIC_BASE_URL":"https://me:s3cret@gateway.example"}}';
    const { cli, read, gatehouse } = await startMachine({ [CLAUDE]: settings });
    const policy = await gatehouse.client.policy();
    const { code, stderr } = await cli(['connect', 'claude']);

    expect(code).toBe(1);
    expect(stderr).toMatch(
      /settings.json\n {2}- env.ANTHROPIC_BASE_URL = .*gateway.*\n {2}\+ env.ANTHROPIC_BASE_URL[^]*--yes/,
    );
    expect(stderr).not.toContain('s3cret');
    expect(read(CLAUDE)).toBe(settings);
    expect(await gatehouse.client.policy()).toEqual(policy);
  });

  test('a link, the mode, the byte order mark and the line ends survive, and no key is copied', async () => {
    const original = '\ufeff{\r\n\t"env": {\r\n\t\t"ANTHROPIC_API_KEY": "s3cret"\r\n\t}\r\n}\r\n';
    const { connect, cli, read, pathOf, gatehouse } = await startMachine({ '~/dotfiles/claude.json': original });
    chmodSync(pathOf('~/dotfiles/claude.json'), 0o640);
    mkdirSync(pathOf('~/.claude'));
    symlinkSync(pathOf('~/dotfiles/claude.json'), pathOf(CLAUDE));

    await connect('claude');
    const added = `\t\t"ENABLE_TOOL_SEARCH": "true",\r\n\t\t"ANTHROPIC_BASE_URL": "${gatehouse.proxy}/claude/anthropic",\r\n`;
    expect(read(CLAUDE)).toBe(original.replace('\t\t', `${added}\t\t`));
    expect(readFileSync(join(gatehouse.home, 'agents', 'connections.json'), 'utf8')).not.toContain('s3cret');

    await cli(['disconnect']);
    expect(read(CLAUDE)).toBe(original);
    expect(lstatSync(pathOf(CLAUDE)).isSymbolicLink()).toBe(true);
    expect(statSync(pathOf(CLAUDE)).mode & 0o777).toBe(0o640);
  });

  test("a gateway stays the upstream, and comes back, when the proxy's port has changed in between", async () => {
    const original = `model_provider = "mine"\n\n[model_providers.mine]\nbase_url = '${GATEWAY}/v1' # ours\n`;
    const { connect, cli, read, doctor, launch, upstreamOf, gatehouse } = await startMachine({ [CODEX]: original });
    await connect('codex');
    await gatehouse.restart();
    expect(await doctor('codex')).toMatchObject({
      code: 1,
      routing: 'unreachable',
      problems: [expect.stringMatching(/port \d+, but/)],
    });
    const [, routed] = /mine=\{base_url="(.*?)"/.exec((await launch(['codex'])).args.join(' ')) ?? [];
    expect(await upstreamOf(routed)).toBe(`${GATEWAY}/v1`);

    await connect('codex');
    expect(await upstreamOf(/^base_url = "(.*)" # ours/m.exec(read(CODEX))?.[1] ?? '')).toBe(`${GATEWAY}/v1`);
    expect((await connect('codex')).stdout).toContain('connected already');
    await cli(['disconnect', 'codex']);
    expect(read(CODEX)).toBe(original);
  });

  test("Codex's profiles are routed too", async () => {
    const profile = '~/.codex/work.config.toml';
    const { connect, read, upstreamOf } = await startMachine({
      ...API_KEY_LOGIN,
      [profile]: `openai_base_url = "${GATEWAY}"`,
    });
    await connect('codex');
    const upstreamIn = (path: string) => upstreamOf(parse(read(path))['openai_base_url'] as string);
    expect([await upstreamIn(CODEX), await upstreamIn(profile)]).toEqual(['<openai>/v1', GATEWAY]);
  });

  test("Gemini CLI's key in ~/.env is not hidden by a new file, and its login method is selected", async () => {
    const { connect, read, pathOf } = await startMachine({ '~/.env': 'GEMINI_API_KEY=dummy' });
    await connect('gemini');
    expect(read('~/.env')).toMatch(/^GEMINI_API_KEY=dummy\nGOOGLE_GEMINI_BASE_URL=.*\nCODE_ASSIST_ENDPOINT=.*\n$/);
    expect(existsSync(pathOf('~/.gemini/.env'))).toBe(false);
    expect(JSON.parse(read('~/.gemini/settings.json'))).toEqual({
      security: { auth: { selectedType: 'gemini-api-key' } },
    });
  });

  test("an editor extension's own gateway is not replaced by Anthropic", async () => {
    const variables = [{ name: 'ANTHROPIC_BASE_URL', value: GATEWAY }];
    const folder = process.platform === 'darwin' ? 'Library/Application Support' : '.config';
    const { connect } = await startMachine({
      [`~/${folder}/Code/User/settings.json`]: { 'claudeCode.environmentVariables': variables },
    });
    await expect(connect('claude')).rejects.toThrow(/editor extension its own ANTHROPIC_BASE_URL/);
  });

  test('a file that does not parse is named, and left alone', async () => {
    const { connect, read } = await startMachine({ [CLAUDE]: '{"env": ' });
    await expect(connect('claude')).rejects.toThrow(/Cannot read .*settings.json/);
    expect(read(CLAUDE)).toBe('{"env": ');
  });
});

describe('disconnect', () => {
  test('removes a file that `connect` made, and needs no service', async () => {
    const { connect, cli, pathOf, gatehouse } = await startMachine();
    await connect('claude');
    await gatehouse.kill();
    expect(JSON.parse((await cli(['disconnect', '--json'])).stdout)).toEqual([
      { agent: 'claude', restored: [pathOf(CLAUDE)], problems: [] },
    ]);
    expect(existsSync(pathOf(CLAUDE))).toBe(false);
    expect((await cli(['disconnect', 'claude'])).stdout).toBe('claude is not connected.\n');
  });

  test('keeps what the user has set since, even under our key', async () => {
    const { connect, cli, read, write } = await startMachine({ [CLAUDE]: {} });
    await connect('claude');
    const { env } = JSON.parse(read(CLAUDE));
    write({ [CLAUDE]: { model: 'opus', env: { ...env, ANTHROPIC_BASE_URL: GATEWAY } } });
    await cli(['disconnect']);
    expect(JSON.parse(read(CLAUDE))).toEqual({ model: 'opus', env: { ANTHROPIC_BASE_URL: GATEWAY } });
  });

  test('a broken file keeps only its own agent connected, until it is mended', async () => {
    const { connect, cli, read, write, pathOf } = await startMachine({ ...API_KEY_LOGIN, [CODEX]: 'model = "x"\n' });
    await connect('claude');
    await connect('codex');
    const connected = read(CODEX);
    appendFileSync(pathOf(CODEX), '[');

    expect(await cli(['disconnect'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Disconnected claude.*\ncodex is still connected. Cannot read/),
    });
    write({ [CODEX]: connected });
    expect((await cli(['disconnect'])).code).toBe(0);
    expect(read(CODEX)).toBe('model = "x"\n');
  });
});

describe('doctor', () => {
  test('finds nothing wrong with an agent that is not installed', async () => {
    const { doctor, cwd } = await startMachine();
    expect(await doctor('opencode', { PATH: cwd })).toMatchObject({ code: 0, routing: 'not_connected' });
  });

  test('tells not connected from routed, overridden and unreachable, and when the agent was last seen', async () => {
    const { connect, cli, doctor, write, pathOf, gatehouse } = await startMachine();
    expect(await doctor('claude')).toMatchObject({ code: 0, routing: 'not_connected', lastSeen: null });

    await connect('claude');
    await gatehouse.send(prompt('Hello'));
    expect(await doctor('claude')).toMatchObject({ code: 0, routing: 'routed', lastSeen: expect.any(String) });
    expect((await doctor('claude', { HTTP_PROXY: 'http://proxy.example' })).problems).toEqual([
      expect.stringContaining('NO_PROXY'),
    ]);

    await gatehouse.kill();
    expect(await doctor('claude')).toMatchObject({
      code: 1,
      routing: 'unreachable',
      problems: [expect.stringContaining('not running')],
    });

    write({ '.claude/settings.json': { env: { ANTHROPIC_BASE_URL: GATEWAY } } });
    const { stdout } = await cli(['doctor']);
    expect(stdout).toMatch(/^claude .*NOT GUARDED\ncodex .*not connected/m);
    expect(stdout).toContain(`overridden by ${pathOf('.claude/settings.json')}`);
  });

  test("finds the folders in which Gemini CLI does not read the user's .env", async () => {
    const { connect, doctor, write, pathOf } = await startMachine();
    const trusted = { GEMINI_CLI_TRUST_WORKSPACE: 'true' };
    expect((await connect('gemini')).stdout).toMatch(/WARN .*does not trust/);
    expect((await doctor('gemini', trusted)).routing).toBe('routed');
    write({ '.env': 'PORT=3000' });
    expect(await doctor('gemini', trusted)).toMatchObject({
      routing: 'bypassed',
      problems: expect.arrayContaining([expect.stringContaining(pathOf('.env'))]),
    });
  });

  test('finds a Codex whose login has changed, and `run` follows the new one', async () => {
    const { connect, doctor, write, launch } = await startMachine(API_KEY_LOGIN);
    await connect('codex');
    write({ '~/.codex/auth.json': { auth_mode: 'chatgpt' } });
    expect((await doctor('codex')).problems).toEqual([expect.stringContaining('login has changed')]);
    expect((await launch(['codex'])).args[1]).toMatch(/\/chatgpt"$/);
  });
});

test('`env` prints what a shell can evaluate, and says when variables are not enough', async () => {
  const { cli, gatehouse } = await startMachine(API_KEY_LOGIN);
  const { stdout } = await cli(['env', 'my-script'], { NO_PROXY: "it's;$HOME" });
  const evaluated = execFileSync('sh', ['-c', `${stdout}echo "$OPENAI_BASE_URL $NO_PROXY"`], { env: {} });
  expect(String(evaluated)).toBe(`${gatehouse.proxy}/my-script/openai/v1 it's;$HOME,127.0.0.1,localhost\n`);

  expect((await cli(['env', 'codex'])).stderr).toMatch(/do NOT route codex[^]*openai_base_url/);
  expect(JSON.parse((await cli(['env', 'codex', '--json'])).stdout).args).toEqual([
    '-c',
    `openai_base_url="${gatehouse.proxy}/codex/openai/v1"`,
  ]);
});

describe('uninstall', () => {
  test('does nothing without consent; with it, undoes everything, stops the service and keeps the data', async () => {
    const { connect, cli, pathOf, cwd, gatehouse } = await startMachine();
    await connect('claude');
    execFileSync('git', ['init', '--quiet', cwd]);
    await cli(['bridge', 'install']);
    expect((await cli(['uninstall'])).code).toBe(1);
    expect(existsSync(pathOf(CLAUDE))).toBe(true);

    expect(JSON.parse((await cli(['uninstall', '--yes', '--json'])).stdout)).toMatchObject({
      agents: [{ agent: 'claude' }],
      repositories: [cwd],
      stopped: true,
      dataDeleted: false,
    });
    await gatehouse.exited;
    expect(existsSync(pathOf(CLAUDE))).toBe(false);
    expect(readdirSync(gatehouse.home)).toContain('record');
  });

  test('--delete-data deletes what is ours, and nothing else in that folder', async () => {
    const { connect, cli, gatehouse } = await startMachine();
    await connect('claude');
    await gatehouse.send(prompt('Hello'));
    const mine = ['record-2', 'rehearsal-notes.txt', 'thesis.txt'];
    for (const name of mine) writeFileSync(join(gatehouse.home, name), 'Mine');
    for (const ours of ['violations.log.1', 'service.log.1', 'acts-set-aside-1700000000000', 'rehearsal-aB3xYz'])
      writeFileSync(join(gatehouse.home, ours), 'Left over');
    expect((await cli(['uninstall', '--delete-data'])).code).toBe(0);
    expect(readdirSync(gatehouse.home).toSorted()).toEqual(mine);
  });
});

describe('run', () => {
  test("starts an agent behind npx with our options after the package's name, and edits no file", async () => {
    const config = `openai_base_url = "${GATEWAY}"`;
    const { launch, read } = await startMachine({ [CODEX]: config });
    const { args } = await launch(['npx', '-y', '@openai/codex', 'exec', 'hi']);
    expect(args).toEqual(['-y', '@openai/codex', '-c', expect.stringContaining('127.0.0.1'), 'exec', 'hi']);
    expect(read(CODEX)).toBe(config);
  });

  test('inside a run keeps the upstream, and adds no provider', async () => {
    const { launch, upstreamOf, gatehouse } = await startMachine();
    const { env } = await launch(['tool'], { OPENAI_BASE_URL: `${GATEWAY}/v1` });
    const before = await gatehouse.client.policy();
    expect(await upstreamOf((await launch(['tool'], env)).env['OPENAI_BASE_URL'])).toBe(`${GATEWAY}/v1`);
    expect(await gatehouse.client.policy()).toEqual(before);
  });

  test('does not start an agent that it cannot route', async () => {
    const { cli } = await startMachine();
    expect(await cli(['run', '--', 'codex'])).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('codex login'),
    });
  });
});
