// The real agents keep a base URL under .test, which only the test's own company proxy can reach.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_POLICY } from '../../src-main/policy/defaults.ts';
import { companyEnv, startInCompany } from '../network/support.ts';
import { claudeArgs, claudeEnv } from '../support/claude.ts';
import { codexArgs, codexEnv, QUIET_CODEX } from '../support/codex.ts';
import { scratchFolder } from '../support/gatehouse.ts';
import { geminiArgs, geminiEnv, QUIET_GEMINI } from '../support/gemini.ts';
import { shellTurn } from '../support/mock-provider.ts';
import { opencodeArgs, opencodeEnv } from '../support/opencode.ts';
import { FORBIDDEN, pinProbe, READS_CALLS } from '../support/probe.ts';
import { writeSettings } from '../support/real-agent.ts';

const BASE = 'https://api.corp.test';

const AGENTS = {
  claude: { args: claudeArgs, env: (home: string) => claudeEnv({ home, baseUrl: BASE }) },
  codex: {
    args: codexArgs,
    env(home: string) {
      writeSettings(join(home, '.codex', 'config.toml'), `openai_base_url = "${BASE}/v1"\n${QUIET_CODEX}`);
      return codexEnv({ home });
    },
  },
  gemini: { args: geminiArgs, env: (home: string) => geminiEnv({ home, baseUrl: BASE }) },
  opencode: {
    args: opencodeArgs,
    env: (home: string) => ({
      ...opencodeEnv({ home }),
      OPENCODE_CONFIG_CONTENT: JSON.stringify({ provider: { anthropic: { options: { baseURL: `${BASE}/v1` } } } }),
    }),
  },
};
type Agent = keyof typeof AGENTS;

/** The service has no proxy variables, as when the desktop session starts it. */
async function sceneFor(agent: Agent) {
  const company = await startInCompany(() => ({}), { script: shellTurn(`touch ${FORBIDDEN}`) });
  const [home, cwd] = [scratchFolder(), scratchFolder()];
  const ask = async (shell: Record<string, string> = companyEnv(company), flags = ['--https-proxy']) => {
    const args = ['run', ...flags, '--', agent, ...AGENTS[agent].args('Go')];
    const { code, stdout, stderr } = await company.gatehouse.cli(args, {
      cwd,
      env: { ...AGENTS[agent].env(home), ...shell },
    });
    return { code, shown: stdout + stderr };
  };
  const modelCalls = () => company.gatehouse.provider.exchanges.filter(({ protocol }) => protocol);
  return { ...company, home, cwd, ask, modelCalls, toolRan: () => existsSync(join(cwd, FORBIDDEN)) };
}

test.for(Object.keys(AGENTS) as Agent[])('%s: observed, the tool runs; armed, it does not', async (agent) => {
  const { gatehouse, cwd, ask, modelCalls, toolRan } = await sceneFor(agent);
  await pinProbe(gatehouse, { manifest: { guardrails: READS_CALLS }, armed: true });
  expect(await ask()).toMatchObject({ code: 1, shown: expect.stringContaining('Not on the menu') });
  expect([toolRan(), modelCalls().length]).toEqual([false, 1]);

  await gatehouse.cli(['disarm']);
  expect(await ask()).toMatchObject({ code: 0, shown: expect.stringContaining('done') });
  expect(toolRan()).toBe(true);
  const recorded = (await gatehouse.log()).filter(({ method, model }) => method === 'POST' && model !== null);
  expect(recorded).toMatchObject(
    ['stopped', 'forwarded', 'forwarded'].map((outcome) => ({ agent, repo: cwd, outcome })),
  );
  expect(modelCalls().map(({ headers }) => headers.host)).toEqual(recorded.map(() => 'api.corp.test'));
});

test.for([[['--https-proxy']], [[]]])(
  "a company proxy in Claude's settings carries the traffic, and is no way past Gatehouse: run %s",
  async ([flags]) => {
    const scene = await sceneFor('claude');
    const file = writeSettings(join(scene.home, '.claude', 'settings.json'), { env: companyEnv(scene) });
    const before = readFileSync(file, 'utf8');
    expect(await scene.ask({}, flags)).toMatchObject({ code: 0 });
    expect(scene.modelCalls()).toHaveLength(2);
    expect(await scene.gatehouse.log('status:200')).toHaveLength(2);
    expect(readFileSync(file, 'utf8')).toBe(before);
  },
);

test("Codex is not started when its own .env would replace the run's proxy", async () => {
  const { home, proxy, ask, modelCalls } = await sceneFor('codex');
  writeSettings(join(home, '.codex', '.env'), `https_proxy=${proxy.url}\n`);
  expect(await ask()).toMatchObject({ code: 1, shown: expect.stringContaining('.env sets https_proxy') });
  expect(modelCalls()).toEqual([]);
});

test('gemini with only a key in its environment is guarded as a proxy, unless its provider was changed', async () => {
  const { gatehouse, home, cwd, ...company } = await sceneFor('gemini');
  await pinProbe(gatehouse, { armed: true });
  const env = { ...geminiEnv({ home }), ...companyEnv(company) };
  writeSettings(join(home, '.gemini', 'settings.json'), QUIET_GEMINI);
  const ask = () => gatehouse.cli(['run', '--', 'gemini', ...geminiArgs(FORBIDDEN)], { cwd, env });
  expect(await ask()).toMatchObject({ code: 1, stderr: expect.stringMatching(/login method.*selectedType/) });

  // The prompt is blocked, and the test's own company proxy has no route to this host.
  await gatehouse.client.setProvider('gemini', DEFAULT_POLICY.providers['gemini']);
  await gatehouse.client.setProvider('gemini-code-assist', DEFAULT_POLICY.providers['gemini-code-assist']);
  expect(await ask()).toMatchObject({ code: 1, stderr: expect.stringContaining('Not on the menu') });
  expect(await gatehouse.log('verdict:block')).toMatchObject([{ provider: 'gemini', outcome: 'stopped' }]);
});
