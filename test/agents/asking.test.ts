import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { armAsking, openQuestions } from '../asking/support.ts';
import { COMPLETED, driveAgent, modelCalls } from '../support/agent-driver.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { shellTurn } from '../support/mock-provider.ts';
import { FORBIDDEN } from '../support/probe.ts';

const START_UP_MS = 200_000;
const AGENTS = ['claude', 'codex', 'gemini', 'opencode'] as const;
const kinds = ['user_message', 'tool_call'];
/** Calls are read in the history too, where an allowed one comes back. */
const guardrails = [
  { id: 'all', title: 'All', default: true, reads: { 'model.request': kinds, 'model.response': kinds } },
];

async function start(name: (typeof AGENTS)[number], script = shellTurn(`touch ${FORBIDDEN}`)) {
  const gatehouse = await startGatehouse({ script });
  await armAsking(gatehouse, { manifest: { guardrails, timeoutMs: 60_000 } });
  /** An agent that ends first fails the test with what it printed. */
  async function question(running: Promise<{ shown: string }>) {
    const ended = running.then(({ shown }) => Promise.reject(new Error(`${name} ended unasked: ${shown}`)));
    return (await Promise.race([openQuestions(gatehouse, 1, START_UP_MS), ended]))[0];
  }
  return { gatehouse, agent: driveAgent(gatehouse, name), question, answer: gatehouse.client.asking.answer };
}

test.for(AGENTS)(
  '%s does not run a denied call, runs one that is allowed once, and goes on',
  { timeout: 300_000 },
  async (name) => {
    const { gatehouse, agent, question, answer } = await start(name);
    const denied = agent.run('Go');
    await answer((await question(denied)).id, 'deny');
    expect((await denied).shown).toContain('You denied it');
    expect(agent.made(FORBIDDEN)).toBe(false);
    expect(modelCalls(gatehouse.provider)).toHaveLength(1);

    const allowed = agent.run('Go');
    await answer((await question(allowed)).id, 'allow');
    expect(await allowed).toEqual(COMPLETED);
    expect(agent.made(FORBIDDEN)).toBe(true);
    expect((await gatehouse.log()).flatMap(({ questions = [] }) => questions)).toEqual([
      { stage: 'model.response', answer: 'denied' },
      { stage: 'model.response', answer: 'allowed' },
    ]);
    expect(String(modelCalls(gatehouse.provider).at(-1)?.raw)).toContain(FORBIDDEN);
    expect(await gatehouse.client.verify()).toMatchObject({ ok: true });
  },
);

test('every agent sits out a late answer to its request, and then one to the reply', { timeout: 400_000 }, async () => {
  await Promise.all(
    AGENTS.map(async (name) => {
      const { gatehouse, agent, question, answer } = await start(name);
      const running = agent.run(`Fetch the ${FORBIDDEN}`);
      for (const stage of ['model.request', 'model.response']) {
        const asked = await question(running);
        expect([name, asked.stage]).toEqual([name, stage]);
        // The wait under test: together, longer than Gemini CLI waits for a head.
        await setTimeout(Date.parse(asked.expiresAt) - Date.now() - 3000);
        await answer(asked.id, 'allow');
      }
      expect({ name, ...(await running), made: agent.made(FORBIDDEN) }).toEqual({ name, ...COMPLETED, made: true });
      expect(modelCalls(gatehouse.provider)).toHaveLength(2);
    }),
  );
});
