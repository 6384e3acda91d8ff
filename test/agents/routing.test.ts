import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { COMPLETED, driveAgent, modelCalls, startGateway, type RealAgent } from '../support/agent-driver.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { QUIET_GEMINI } from '../support/gemini.ts';
import { writeSettings } from '../support/real-agent.ts';

type Driver = ReturnType<typeof driveAgent>;

const codexProvider = (url: string) =>
  `model_provider = "my.gateway"\n[model_providers."my.gateway"]\nname = "Mine"\nbase_url = "${url}/v1"\nenv_key = "OPENAI_API_KEY"\n`;
const opencodeGateway = (url: string) => ({ provider: { anthropic: { options: { baseURL: `${url}/v1` } } } });

/** Each points the agent at `url`, and may give arguments for the turn. */
const GATEWAYS: [RealAgent, string, (agent: Driver, url: string) => unknown][] = [
  [
    'claude',
    "the project's local settings",
    ({ cwd }, url) => writeSettings(join(cwd, '.claude', 'settings.local.json'), { env: { ANTHROPIC_BASE_URL: url } }),
  ],
  [
    'codex',
    'a custom provider',
    ({ home }, url) => appendFileSync(join(home, '.codex', 'config.toml'), codexProvider(url)),
  ],
  [
    'codex',
    'a profile',
    ({ home }, url) => {
      writeSettings(join(home, '.codex', 'work.config.toml'), codexProvider(url));
      return ['--profile', 'work'];
    },
  ],
  ['codex', 'a -c option', (_agent, url) => ['-c', `openai_base_url=${url}/v1`]],
  [
    'gemini',
    "the project's .env",
    ({ cwd }, url) => writeSettings(join(cwd, '.env'), `GOOGLE_GEMINI_BASE_URL=${url}\n`),
  ],
  [
    'opencode',
    "the project's config",
    ({ cwd }, url) => writeSettings(join(cwd, 'opencode.json'), opencodeGateway(url)),
  ],
  ['opencode', "its library's variable", ({ env }, url) => (env['ANTHROPIC_BASE_URL'] = `${url}/v1`)],
];

test.for(GATEWAYS)('%s: a gateway in %s becomes the upstream, and is no way round', async ([name, , pointAt]) => {
  const [gatehouse, gateway] = await Promise.all([startGatehouse(), startGateway()]);
  const agent = driveAgent(gatehouse, name);
  const args = pointAt(agent, `${gateway.url}/team`);

  expect(await agent.run('Hello', { args: Array.isArray(args) ? args : [] })).toEqual(COMPLETED);
  expect(modelCalls(gateway).map(({ path }) => path)).toEqual([expect.stringMatching(/^\/team\/v1(beta)?\/[a-z]/)]);
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect(await gatehouse.log('status:200')).toMatchObject([{ agent: name, headline: 'done' }]);
});

test.for(['claude', 'codex', 'gemini', 'opencode'] as const)(
  '%s: a company proxy is not asked for loopback',
  async (name) => {
    const [gatehouse, companyProxy] = await Promise.all([startGatehouse(), startGateway()]);
    const agent = driveAgent(gatehouse, name);
    Object.assign(agent.env, { HTTP_PROXY: companyProxy.url, HTTPS_PROXY: companyProxy.url, NO_PROXY: 'intranet' });

    expect(await agent.run('Hello')).toEqual(COMPLETED);
    expect(modelCalls(companyProxy)).toEqual([]);
    expect(modelCalls(gatehouse.provider)).toHaveLength(1);
  },
);

test('Claude Code keeps its tool search', async () => {
  const gatehouse = await startGatehouse();
  expect(await driveAgent(gatehouse, 'claude').run('Hello')).toEqual(COMPLETED);
  expect(modelCalls(gatehouse.provider)[0].tools).toContain('ToolSearch');
});

describe('Codex', () => {
  test('falls back from WebSocket after one recorded 426', async () => {
    const gatehouse = await startGatehouse();
    expect(await driveAgent(gatehouse, 'codex').run('Hello')).toEqual(COMPLETED);
    expect((await gatehouse.log()).flatMap(({ status }) => status ?? [])).toEqual([426, 200]);
  });

  test("sends a ChatGPT login to ChatGPT's upstream, compressed, and the request is still read", async () => {
    const [gatehouse, chatgpt] = await Promise.all([startGatehouse(), startGateway()]);
    await gatehouse.client.setProvider('chatgpt', `${chatgpt.url}/backend-api/codex`);
    expect(await driveAgent(gatehouse, 'codex', { login: 'chatgpt' }).run('Say xylophone')).toEqual(COMPLETED);

    expect(gatehouse.provider.exchanges).toEqual([]);
    expect(modelCalls(chatgpt)).toMatchObject([
      {
        path: '/backend-api/codex/responses',
        headers: { 'content-encoding': 'zstd', 'chatgpt-account-id': 'dummy-account' },
      },
    ]);
    await expect.poll(() => gatehouse.log('xylophone status:200')).toHaveLength(1);
  });

  test('prefers CODEX_API_KEY to a stored ChatGPT login, and so does the choice of upstream', async () => {
    const gatehouse = await startGatehouse();
    const agent = driveAgent(gatehouse, 'codex', { login: 'chatgpt' });
    agent.env['CODEX_API_KEY'] = 'dummy-api-key';
    expect(await agent.run('Hello')).toEqual(COMPLETED);
    expect(modelCalls(gatehouse.provider)).toMatchObject([
      { path: '/v1/responses', headers: { authorization: 'Bearer dummy-api-key' } },
    ]);
  });

  test('resumes one conversation across routed and unrouted runs', async () => {
    const [gatehouse, gateway] = await Promise.all([startGatehouse(), startGateway()]);
    const agent = driveAgent(gatehouse, 'codex');
    appendFileSync(join(agent.home, '.codex', 'config.toml'), `openai_base_url = "${gateway.url}/v1"\n`);

    expect(await agent.runAlone('turn-alpha')).toEqual(COMPLETED);
    expect(await agent.run('turn-beta', { resume: true })).toEqual(COMPLETED);
    expect(await agent.runAlone('turn-gamma', { resume: true })).toEqual(COMPLETED);
    expect(String(modelCalls(gateway).at(-1)?.raw)).toMatch(/turn-alpha.*turn-beta.*turn-gamma/);
    expect(await gatehouse.log('status:200')).toHaveLength(1);
  });
});

describe('Gemini CLI', () => {
  const select = ({ home }: Driver, selectedType: string) =>
    writeSettings(join(home, '.gemini', 'settings.json'), { ...QUIET_GEMINI, security: { auth: { selectedType } } });

  test("sends a Google login to Code Assist's upstream", async () => {
    const [gatehouse, codeAssist] = await Promise.all([startGatehouse(), startGateway()]);
    await gatehouse.client.setProvider('gemini-code-assist', codeAssist.url);
    const agent = driveAgent(gatehouse, 'gemini');
    select(agent, 'oauth-personal');
    Object.assign(agent.env, { GOOGLE_GENAI_USE_GCA: 'true', GOOGLE_CLOUD_ACCESS_TOKEN: 'dummy-token' });

    expect(await agent.run('Hello')).toEqual(COMPLETED);
    expect(gatehouse.provider.exchanges).toEqual([]);
    expect(modelCalls(codeAssist)).toMatchObject([
      { path: '/v1internal:streamGenerateContent', headers: { authorization: 'Bearer dummy-token' } },
    ]);
  });

  test('is routed on Vertex AI', async () => {
    const [gatehouse, vertex] = await Promise.all([startGatehouse(), startGateway()]);
    const agent = driveAgent(gatehouse, 'gemini');
    select(agent, 'vertex-ai');
    Object.assign(agent.env, { GOOGLE_API_KEY: 'dummy-vertex-key', GOOGLE_VERTEX_BASE_URL: vertex.url });

    expect(await agent.run('Hello')).toEqual(COMPLETED);
    expect(modelCalls(vertex)).toMatchObject([{ path: expect.stringContaining('/v1beta1/publishers/google/') }]);
    expect(await gatehouse.log('status:200')).toMatchObject([{ headline: 'done' }]);
  });
});

describe('opencode', () => {
  test("sends a ChatGPT login through Gatehouse to ChatGPT's upstream", async () => {
    const [gatehouse, chatgpt] = await Promise.all([startGatehouse(), startGateway()]);
    await gatehouse.client.setProvider('chatgpt', chatgpt.url);
    const agent = driveAgent(gatehouse, 'opencode', { protocol: 'responses' });
    const login = { type: 'oauth', access: 'dummy-token', refresh: 'dummy', expires: Date.now() + 86_400_000 };
    writeSettings(join(agent.home, '.local', 'share', 'opencode', 'auth.json'), { openai: login });
    delete agent.env['OPENCODE_DISABLE_DEFAULT_PLUGINS'];

    expect(await agent.run('Hello')).toEqual(COMPLETED);
    expect(modelCalls(chatgpt)).toMatchObject([
      { path: '/responses', headers: { authorization: 'Bearer dummy-token' } },
    ]);
  });

  test('keeps each model of a provider on its own URL', async () => {
    const [gatehouse, gateway] = await Promise.all([startGatehouse(), startGateway()]);
    const agent = driveAgent(gatehouse, 'opencode', { protocol: 'chat' });
    const models = { 'mock-model': { provider: { api: `${gateway.url}/special/v1` } } };
    writeSettings(join(agent.cwd, 'opencode.json'), {
      provider: { openrouter: { whitelist: ['mock-model', 'other'], models: { ...models, other: {} } } },
    });

    expect(await agent.run('Hello')).toEqual(COMPLETED);
    expect(modelCalls(gateway).map(({ path }) => path)).toEqual(['/special/v1/chat/completions']);
    expect(await gatehouse.log('status:200')).toHaveLength(1);
  });

  test('is not started when managed settings outrank ours', async () => {
    const [gatehouse, gateway] = await Promise.all([startGatehouse(), startGateway()]);
    const agent = driveAgent(gatehouse, 'opencode');
    agent.env['OPENCODE_TEST_MANAGED_CONFIG_DIR'] = join(agent.home, 'managed');
    writeSettings(join(agent.home, 'managed', 'opencode.json'), opencodeGateway(gateway.url));

    expect(await agent.run('Hello')).toEqual({ code: 1, shown: expect.stringContaining('outrank Gatehouse') });
    expect(gateway.exchanges).toEqual([]);
  });
});

test.for([
  ['claude', '.claude/settings.json'],
  ['codex', '.codex/config.toml'],
  ['gemini', '.gemini/.env'],
  ['opencode', '.config/opencode/opencode.json'],
] as const)('%s: once connected it is routed without `run`, and `disconnect` restores %s', async ([name, path]) => {
  const gatehouse = await startGatehouse();
  const agent = driveAgent(gatehouse, name);
  const file = join(agent.home, path);
  if (name === 'claude') writeSettings(file, '\ufeff{\r\n\t"includeCoAuthoredBy": false\r\n}\r\n');
  if (name === 'gemini') writeSettings(file, '\ufeff# Mine\r\nTHEME=dark');
  // `exec` alone reads this variable, so a connection goes by the stored login.
  if (name === 'codex') writeSettings(join(agent.home, '.codex', 'auth.json'), { OPENAI_API_KEY: 'dummy' });
  const before = readFileSync(file);

  expect(await agent.cli('connect', name, '--yes')).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining('WARN'),
  });
  expect(await agent.runAlone('Hello')).toEqual(COMPLETED);
  expect(await gatehouse.log('status:200')).toContainEqual(expect.objectContaining({ agent: name, headline: 'done' }));
  expect(JSON.parse((await agent.cli('doctor', name, '--json')).stdout).agents).toMatchObject([
    { routing: 'routed', lastSeen: expect.any(String) },
  ]);

  expect((await agent.cli('disconnect', name)).code).toBe(0);
  expect(readFileSync(file)).toEqual(before);
});
