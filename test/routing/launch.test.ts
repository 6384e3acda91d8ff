import { parse } from 'smol-toml';
import { describe, expect, test, vi } from 'vitest';
import { knownAgentOf, launcherFor } from '../../src-main/agents/registry.ts';
import { chooseUpstream } from '../../src-main/agents/upstream-choice.ts';
import { DEFAULT_POLICY } from '../../src-main/policy/defaults.ts';
import { standInMachine, upstreamIn, type Variables } from '../support/stand-in.ts';

const PROXY = 'http://127.0.0.1:7447';
const GATEWAY = 'https://gateway.example/team';
const API_KEY_LOGIN = { '~/.codex/auth.json': { OPENAI_API_KEY: 'dummy' } };
const CHATGPT_LOGIN = { '~/.codex/auth.json': { OPENAI_API_KEY: null, tokens: { access_token: 'dummy' } } };
const TRUSTED = { GEMINI_CLI_TRUST_WORKSPACE: 'true' };

interface SetUp {
  files?: Record<string, unknown>;
  env?: Variables;
  args?: string[];
}

const model = (providerID: string, npm: string, url = '', id = 'm') => ({ id, providerID, api: { npm, url } });
const opencodeWith = (models: object[], config = {}) => ({
  MODELS: JSON.stringify(models),
  CONFIG: JSON.stringify(config),
});
const ANTHROPIC_AND_BEDROCK = [model('anthropic', '@ai-sdk/anthropic'), model('bedrock', '@ai-sdk/amazon-bedrock')];

/** The settings that Codex ends up with from its `-c` options: the last for each key. */
function codexOverrides(args: string[]) {
  return Object.assign(
    {},
    ...args.filter((arg, at) => args[at - 1] === '-c' && arg.includes('"')).map((arg) => parse(arg)),
  );
}

async function launched(command: string, { files = {}, env, args = [] }: SetUp) {
  const machine = standInMachine();
  machine.write(files);
  vi.stubEnv('GATEHOUSE_HOME', machine.pathOf('~/gatehouse'));
  const providers = { ...DEFAULT_POLICY.providers };
  const launch = await launcherFor(command)({
    args,
    env: { ...machine.env, ...env },
    folder: machine.cwd,
    async routeTo(builtIn, customUrl) {
      const { name, newUrl } = chooseUpstream({ providers, proxy: PROXY }, builtIn, customUrl);
      if (newUrl) providers[name] = newUrl;
      return `${PROXY}/agent~run/${name}`;
    },
    scratchFile: (name) => name,
  });
  return { ...launch, providers, upstreamOf: (url: string) => upstreamIn(PROXY, providers, url) };
}

test.for([
  ['/opt/bin/Claude.exe -p hi', 'claude', '-p hi'],
  ['npx -y @openai/codex@latest exec hi', 'codex', 'exec hi'],
  ['npx -p @google/gemini-cli gemini -p hi', 'gemini', '-p hi'],
  ['bunx --bun opencode-ai run', 'opencode', 'run'],
  ['pnpm dlx @anthropic-ai/claude-code -c', 'claude', '-c'],
  ['npm exec @openai/codex -- exec', 'codex', 'exec'],
  ['npm exec -- codex exec', 'codex', 'exec'],
  ['npx prettier claude', undefined, undefined],
  ['npm install opencode-ai', undefined, undefined],
  ['aider codex', undefined, undefined],
])('the agent behind `%s` is %s', ([line = '', name, own]) => {
  const [command, ...args] = line.split(' ');
  expect(knownAgentOf(command, args)).toEqual(name && { name, args: own?.split(' ') });
});

describe('Claude Code', () => {
  test('keeps its tool search with Anthropic, and the hosts that skip its proxy', async () => {
    const { args, env, upstreamOf } = await launched('claude', { env: { NO_PROXY: 'intranet' } });
    expect(upstreamOf(env['ANTHROPIC_BASE_URL'])).toBe('<anthropic>');
    expect(JSON.parse(args[1]).env).toMatchObject({
      ENABLE_TOOL_SEARCH: 'true',
      NO_PROXY: 'intranet,127.0.0.1,localhost',
    });
  });

  test.for<SetUp>([{ env: { ANTHROPIC_BASE_URL: GATEWAY } }, { env: { ENABLE_TOOL_SEARCH: 'false' } }])(
    'is not given tool search where it had none: %j',
    async (setUp) => {
      expect((await launched('claude', setUp)).env['ENABLE_TOOL_SEARCH']).not.toBe('true');
    },
  );

  test("keeps a gateway's credentials and query, which reach neither the policy nor the command line", async () => {
    const files = {
      '~/.claude/settings.json': { env: { ANTHROPIC_BASE_URL: 'https://me:s3cret@gateway.example/team?t=s3cret' } },
    };
    const { args, env, upstreamOf, providers } = await launched('claude', { files });
    expect(new URL(env['ANTHROPIC_BASE_URL'])).toMatchObject({
      username: 'me',
      password: 's3cret',
      search: '?t=s3cret',
    });
    expect(upstreamOf(env['ANTHROPIC_BASE_URL'])).toBe(GATEWAY);
    expect(JSON.stringify([args, providers])).not.toContain('s3cret');
  });
});

describe('Codex', () => {
  const keyring = { '~/.codex/config.toml': 'cli_auth_credentials_store = "keyring"' };
  test.for<[string, SetUp, string]>([
    ['an API key', { files: API_KEY_LOGIN }, '<openai>/v1'],
    ['a ChatGPT login', { files: CHATGPT_LOGIN }, '<chatgpt>'],
    [
      'a key that `exec` reads',
      { files: CHATGPT_LOGIN, env: { CODEX_API_KEY: 'k' }, args: ['-m', 'x', 'exec'] },
      '<openai>/v1',
    ],
    ['a key that the terminal UI ignores', { files: CHATGPT_LOGIN, env: { CODEX_API_KEY: 'k' } }, '<chatgpt>'],
    ['a login in the keychain', { files: keyring, env: { LOGIN: 'Logged in using ChatGPT' } }, '<chatgpt>'],
    ['a key in the keychain', { files: keyring, env: { LOGIN: 'Logged in using an API key - sk-***' } }, '<openai>/v1'],
    [
      'a gateway',
      { files: { '~/.codex/config.toml': `\ufeffopenai_base_url = '${GATEWAY}/v1/'\r\n` } },
      `${GATEWAY}/v1`,
    ],
    [
      'the last of two overrides',
      { args: ['-c', 'openai_base_url=https://a.example', 'exec', `--config=openai_base_url=${GATEWAY}`] },
      GATEWAY,
    ],
    [
      "a project's config, which it ignores",
      { files: { ...API_KEY_LOGIN, '.codex/config.toml': `openai_base_url = "${GATEWAY}"` } },
      '<openai>/v1',
    ],
  ])('picks the upstream for %s', async ([, setUp, upstream]) => {
    const { args, upstreamOf } = await launched('codex', setUp);
    expect(upstreamOf(codexOverrides(args).openai_base_url)).toBe(upstream);
    expect(args.findLast((arg) => arg.includes('openai_base_url'))).toContain('127.0.0.1');
  });

  test('routes every provider under its own name, and keeps the rest of its overrides', async () => {
    const config = `model_provider = "a"\n[model_providers.a]\nbase_url = "${GATEWAY}"\n[model_providers.b]\nrequires_openai_auth = true`;
    const { args, upstreamOf } = await launched('codex', {
      files: { ...CHATGPT_LOGIN, '~/.codex/config.toml': config },
      args: ['-c', 'model_providers.a.request_max_retries=2', 'exec', '--', '-c'],
    });
    const { model_provider: selected, model_providers: providers } = codexOverrides(args);
    expect(selected).toBeUndefined();
    expect(providers.a.request_max_retries).toBe(2);
    expect([upstreamOf(providers.a.base_url), upstreamOf(providers.b.base_url)]).toEqual([GATEWAY, '<chatgpt>']);
    expect(args.slice(-3)).toEqual(['exec', '--', '-c']);
  });

  test('routes a local model', async () => {
    const { env, upstreamOf } = await launched('codex', { args: ['--oss', '--local-provider', 'lmstudio'] });
    expect(upstreamOf(env['CODEX_OSS_BASE_URL'])).toBe('http://localhost:1234/v1');
  });
});

describe('Gemini CLI', () => {
  const line = `GOOGLE_GEMINI_BASE_URL="${GATEWAY}" # ours\n`;
  test.for<[string, SetUp, string]>([
    ['nothing', {}, '<gemini>'],
    ["the user's .env", { files: { '~/.gemini/.env': line } }, GATEWAY],
    ['a .env above the folder', { files: { '../.env': line }, env: TRUSTED }, GATEWAY],
    ['a .env that a nearer one hides', { files: { '~/.gemini/.env': line, '.env': 'A=1' }, env: TRUSTED }, '<gemini>'],
    [
      'a .env that the environment beats',
      { files: { '.env': line }, env: { GOOGLE_GEMINI_BASE_URL: 'https://b.example' } },
      'https://b.example',
    ],
    ['a Python environment called .env', { files: { '.env/pyvenv.cfg': '' }, env: TRUSTED }, '<gemini>'],
    [
      "an untrusted project's .env",
      { files: { '.env': line, '~/.gemini/trustedFolders.json': { '/': 'DO_NOT_TRUST' } } },
      '<gemini>',
    ],
    [
      "a trusted project's .env",
      { files: { '.env': line, '~/.gemini/trustedFolders.json': { '/x': 'TRUST_PARENT' } } },
      GATEWAY,
    ],
  ])('picks the upstream given %s', async ([, setUp, upstream]) => {
    const { env, upstreamOf } = await launched('gemini', setUp);
    expect(upstreamOf(env['GOOGLE_GEMINI_BASE_URL'])).toBe(upstream);
    expect(upstreamOf(env['CODE_ASSIST_ENDPOINT'])).toBe('<gemini-code-assist>');
  });

  test.for<[Variables, string]>([
    [{ GOOGLE_CLOUD_LOCATION: 'europe-west4' }, 'https://europe-west4-aiplatform.googleapis.com'],
    [{ GOOGLE_CLOUD_LOCATION: 'global' }, 'https://aiplatform.googleapis.com'],
    [{ GOOGLE_CLOUD_LOCATION: 'eu' }, 'https://aiplatform.eu.rep.googleapis.com'],
    [{ GOOGLE_CLOUD_LOCATION: 'europe-west4', GOOGLE_API_KEY: 'k' }, 'https://aiplatform.googleapis.com'],
  ])("picks Vertex AI's host for %j", async ([variables, upstream]) => {
    const { env, upstreamOf } = await launched('gemini', { env: { GOOGLE_CLOUD_PROJECT: 'p', ...variables } });
    expect(upstreamOf(env['GOOGLE_VERTEX_BASE_URL'])).toBe(upstream);
  });
});

test('opencode has every provider routed, and the others switched off', async () => {
  const models = [
    ...ANTHROPIC_AND_BEDROCK,
    model('groq', '@ai-sdk/groq'),
    model('mine', '@ai-sdk/openai-compatible'),
    model('cloud', '@ai-sdk/openai-compatible', 'https://cloud.example/${ACCOUNT}/v1'),
  ];
  const config = { model: 'groq/m', provider: { mine: { options: { baseURL: GATEWAY } } } };
  const { env, upstreamOf } = await launched('opencode', {
    env: { ...opencodeWith(models, config), ACCOUNT: 'acme', OPENCODE_CONFIG_CONTENT: '{"share":"disabled"}' },
  });
  const { provider, enabled_providers: enabled, share } = JSON.parse(env['OPENCODE_CONFIG_CONTENT']);
  expect({ enabled, share }).toEqual({ enabled: ['anthropic', 'groq', 'mine', 'cloud'], share: 'disabled' });
  expect(enabled.map((id: string) => upstreamOf(provider[id].options.baseURL))).toEqual([
    '<anthropic>/v1',
    'https://api.groq.com/openai/v1',
    GATEWAY,
    'https://cloud.example/acme/v1',
  ]);
});

test("any other program gets the SDKs' variables, each gateway under both spellings", async () => {
  const { env, upstreamOf } = await launched('tool', { env: { OPENAI_API_BASE: `${GATEWAY}/v1`, OLLAMA_HOST: 'box' } });
  const expected = {
    ANTHROPIC_BASE_URL: '<anthropic>',
    OPENAI_BASE_URL: `${GATEWAY}/v1`,
    OPENAI_API_BASE: `${GATEWAY}/v1`,
    GOOGLE_GEMINI_BASE_URL: '<gemini>',
    GEMINI_API_BASE: '<gemini>/v1beta',
    OPENROUTER_API_BASE: '<openrouter>/v1',
    OLLAMA_API_BASE: 'http://box:11434',
  };
  for (const [name, upstream] of Object.entries(expected))
    expect([name, upstreamOf(env[name])]).toEqual([name, upstream]);
});

test.for<[string, SetUp, RegExp]>([
  [
    'claude',
    { files: { '.claude/settings.json': { env: { CLAUDE_CODE_USE_BEDROCK: 1 } } } },
    /USE_BEDROCK is set in .*settings.json/,
  ],
  [
    'claude',
    { env: { ANTHROPIC_BASE_URL: 'gateway.example:8080' } },
    /ANTHROPIC_BASE_URL in the environment is not an http/,
  ],
  ['codex', {}, /not logged in.*codex login/],
  ['codex', { args: ['--remote', 'ws://box'] }, /another server calls the model/],
  ['codex', { args: ['-c', 'model_provider=amazon-bedrock'] }, /a -c option selects the provider amazon-bedrock/],
  ['codex', { args: ['--oss'] }, /--local-provider/],
  [
    'codex',
    { files: { '~/.codex/config.toml': 'openai_base_url = "https://a:b@c.example"' } },
    /credentials.*env_http_headers/,
  ],
  ['codex', { files: { '~/.codex/config.toml': 'model = ' } }, /Cannot read .*config.toml.*TOML/],
  [
    'codex',
    { files: { '~/.codex/config.toml': 'a = 1\nkey = secret' } },
    /invalid value on line 2\. It must be[^\n]*$/,
  ],
  ['gemini', { files: { '.env': `CODE_ASSIST_ENDPOINT=${GATEWAY}` } }, /only if you trust this folder/],
  [
    'gemini',
    { files: { '~/.gemini/settings.json': '// Mine\n{"tools":{"sandbox":"docker"}}' } },
    /container.*GEMINI_SANDBOX=false/,
  ],
  [
    'opencode',
    { env: opencodeWith(ANTHROPIC_AND_BEDROCK), args: ['-m', 'bedrock/m'] },
    /would use the provider bedrock/,
  ],
  ['opencode', { env: opencodeWith(ANTHROPIC_AND_BEDROCK) }, /may use the provider bedrock.*disabled_providers/],
  ['sh', { args: ['-c', 'cd shop && DEBUG=1 exec codex'] }, /Cannot route codex: it is started by sh/],
  ['env', { args: ['DEBUG=1', 'npx', '-y', '@anthropic-ai/claude-code'] }, /Cannot route claude: it is started by env/],
  ['opencode', { args: ['attach', 'http://box'] }, /opencode serve/],
  ['tool', { files: { '.env': `OPENAI_BASE_URL=${GATEWAY}` } }, /\.env sets OPENAI_BASE_URL.*Export/],
  ['aider', { files: { '~/.aider.conf.yml': `openai-api-base: ${GATEWAY}` } }, /aider.conf.yml sets a base URL/],
  ['aider', { args: ['--set-env', `OPENAI_API_BASE=${GATEWAY}`] }, /--set-env sets a base URL/],
  ['env', { args: ['A=1', '/usr/bin/codex'] }, /started by env.*directly before codex/],
  ['sh', { args: ['-c', 'gemini -p hi'] }, /started by sh/],
  ['cursor-agent', {}, /its own servers/],
])('%s is not started, and the cause is named: %j', async ([command, setUp, message]) => {
  await expect(launched(command, setUp)).rejects.toThrow(message);
});
