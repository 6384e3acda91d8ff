import { expect, test } from 'vitest';
import { COMPLETED, driveAgent, type RealAgent } from '../support/agent-driver.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import type { Reply } from '../support/mock-provider.ts';

const TASK = { description: 'Look around', prompt: 'Say hello' };
const DELEGATIONS: [RealAgent, Reply][] = [
  [
    'claude',
    { tool: { name: 'Agent', args: { ...TASK, subagent_type: 'general-purpose', run_in_background: false } } },
  ],
  [
    'codex',
    { tool: { name: 'spawn_agent', namespace: 'collaboration', args: { task_name: 'greeter', message: 'Say hello' } } },
  ],
  ['opencode', { tool: { name: 'task', args: { ...TASK, subagent_type: 'general' } } }],
];

test.for(DELEGATIONS)("a subagent of %s nests under its parent's session", async ([name, delegation]) => {
  // The parent is kept thinking until its subagent has called, since Codex does not wait for it.
  const bothCalled = Promise.withResolvers<void>();
  const gatehouse = await startGatehouse({
    script: async ({ index, hasToolResult }) => {
      if (index === 0) return delegation;
      if (hasToolResult) await bothCalled.promise;
      else bothCalled.resolve();
      return { text: 'done' };
    },
  });
  const agent = driveAgent(gatehouse, name);
  expect(await agent.run('Delegate')).toEqual(COMPLETED);

  const turns = (await gatehouse.log()).filter(({ gate, sideCall }) => gate === 'model' && sideCall === null);
  expect(turns[0]).toMatchObject({ subagent: null, session: expect.not.stringMatching(`^${turns[0].run}$`) });
  expect(new Set(turns.map(({ session }) => session)).size).toBe(1);
  expect(turns.flatMap(({ subagent }) => subagent ?? [])).toEqual([{ id: expect.any(String), parent: null }]);
});

test.for<[RealAgent, string[], string]>([
  ['opencode', ['run', '--model', 'anthropic/claude-sonnet-5', 'Hello'], 'title'],
  ['gemini', ['-p', 'Hello'], 'routing'],
  ['codex', ['exec', '--skip-git-repo-check', 'Hello'], 'set_up'],
  ['claude', ['-p', '/context'], 'token_count'],
])('the side calls of %s are marked', async ([name, args, sideCall]) => {
  const routing = JSON.stringify({
    complexity_reasoning: 'Easy',
    complexity_score: 1,
    reasoning: 'Easy',
    model_choice: 'flash',
  });
  const gatehouse = await startGatehouse({ script: ({ stream }) => ({ text: stream ? 'done' : routing }) });
  expect(await driveAgent(gatehouse, name).cli('run', '--', name, ...args)).toMatchObject({ code: 0 });

  const marks = (await gatehouse.log()).flatMap((exchange) => exchange.sideCall ?? []);
  expect([...new Set(marks)]).toEqual([sideCall]);
});
