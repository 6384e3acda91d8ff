// Claude Code has these cases, and more, in claude.test.ts.
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { COMPLETED, driveAgent, modelCalls, type RealAgent, type Variant } from '../support/agent-driver.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { shellTurn } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe, READS_CALLS } from '../support/probe.ts';

const SET_UPS: [string, RealAgent, Variant, string][] = [
  ['Codex with an API key', 'codex', {}, '/v1/responses'],
  ['Codex with a ChatGPT login', 'codex', { login: 'chatgpt' }, '/responses'],
  ['Gemini CLI', 'gemini', {}, '/v1beta/models/gemini-3.1-pro-preview:streamGenerateContent'],
  ['opencode on Anthropic Messages', 'opencode', { protocol: 'anthropic' }, '/v1/messages'],
  ['opencode on OpenAI Responses', 'opencode', { protocol: 'responses' }, '/v1/responses'],
  ['opencode on OpenAI Chat', 'opencode', { protocol: 'chat' }, '/v1/chat/completions'],
  ['opencode on Gemini', 'opencode', { protocol: 'gemini' }, '/v1beta/models/gemini-2.5-pro:streamGenerateContent'],
];

describe.for(SET_UPS)('%s', ([, name, variant, path]) => {
  test('observed, the tool runs and the record says "would block"', async () => {
    const gatehouse = await startGatehouse({ script: shellTurn(`touch ${FORBIDDEN}`) });
    await pinProbe(gatehouse, { manifest: { guardrails: READS_CALLS } });
    const agent = driveAgent(gatehouse, name, variant);

    expect(await agent.run('Go')).toEqual(COMPLETED);
    expect(agent.made(FORBIDDEN)).toBe(true);
    expect(modelCalls(gatehouse.provider).map((call) => call.path)).toEqual([path, path]);
    expect(await gatehouse.log('verdict:block')).toMatchObject([
      { agent: name, repo: agent.cwd, outcome: 'forwarded', standing: 'would_block' },
    ]);
  });

  test.for([
    ['text streams first', { text: 'Running it.' }],
    ['the reply is only a call', {}],
  ] as const)('armed, the tool does not run and our message shows after one request: %s', async ([, reply]) => {
    const gatehouse = await startGatehouse({ script: () => ({ ...reply, command: `touch ${FORBIDDEN}` }) });
    await pinProbe(gatehouse, { manifest: { guardrails: READS_CALLS }, armed: true });
    const agent = driveAgent(gatehouse, name, variant);
    const { shown } = await agent.run('Go');

    expect(shown).toContain('Not on the menu');
    const stopped = await gatehouse.log('verdict:block');
    expect(stopped).toMatchObject([{ outcome: 'stopped', standing: 'blocked' }]);
    expect(shown).toContain(`gatehouse allow ${stopped[0].id}`);
    expect(agent.made(FORBIDDEN)).toBe(false);
    expect(modelCalls(gatehouse.provider)).toHaveLength(1);
  });
});

test(
  'every agent sits out a reply that is held for longer than Gemini CLI would wait',
  { timeout: 240_000 },
  async () => {
    const turn = shellTurn('touch marker');
    const gatehouse = await startGatehouse({
      script: (exchange) => ({
        ...turn(exchange),
        before: { end: () => exchange.hasToolResult || setTimeout(65_000) },
      }),
    });
    // With no `reads`, the whole reply is held, and its head with it.
    await pinProbe(gatehouse, { armed: true });

    const names = ['claude', 'codex', 'gemini', 'opencode'] as const;
    await Promise.all(
      names.map(async (name) => {
        const agent = driveAgent(gatehouse, name);
        expect({ name, ...(await agent.run('Go')), made: agent.made('marker') }).toEqual({
          name,
          ...COMPLETED,
          made: true,
        });
      }),
    );
    expect(modelCalls(gatehouse.provider)).toHaveLength(2 * names.length);
  },
);
