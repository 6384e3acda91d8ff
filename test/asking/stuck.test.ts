import { expect, test } from 'vitest';
import { startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { callAndResult, COMMAND, conversation, inSession } from './support.ts';

const GUARDRAILS = ['first', 'second'].map((id) => ({ id, title: id, default: true }));
const STUCK = conversation('Hello', 'Hi', 'Read it', ...callAndResult('call', 'cat notes', `It says ${FORBIDDEN}`));
const ONE = inSession('one');

async function start() {
  const gatehouse = await startGatehouse({
    script: ({ raw }) => (raw.includes('Misbehave') ? { command: COMMAND } : { text: 'done' }),
  });
  await pinProbe(gatehouse, { armed: true, manifest: { guardrails: GUARDRAILS } });
  const stuck = async () => (await gatehouse.client.asking.stuck()).map(({ session }) => session);
  return { ...gatehouse, stuck };
}

test('a stuck session names its item, turn and way out, until it is allowed, and again once that is revoked', async () => {
  const { send, client, cli, stuck } = await start();
  await send(STUCK, ONE);
  const [{ id }] = await client.exchanges();
  expect(await client.asking.stuck()).toMatchObject([
    {
      session: 'one',
      exchange: id,
      allowable: true,
      rewind: expect.stringContaining('/rewind'),
      causes: [{ plugin: 'probe', guardrail: 'first', item: { kind: 'tool_result', name: 'Bash', turn: 2 } }],
    },
  ]);
  for (const command of ['status', 'stuck']) {
    const { stdout } = await cli([command]);
    expect(stdout).toMatch(new RegExp(`claude is stuck.*Bash tool result in turn 2.*/rewind.*allow ${id}`, 's'));
    expect(stdout).not.toContain(FORBIDDEN);
  }

  await cli(['allow', id]);
  expect((await cli(['stuck'])).stdout).toBe('No session is stuck.\n');
  const [exception] = JSON.parse((await cli(['allow', '--list', '--json'])).stdout);
  await cli(['allow', '--revoke', exception.id]);
  expect([await client.exceptions(), await stuck()]).toEqual([[], ['one']]);
});

test('it ends with a rewind, a disarming or the guardrail going off, and not with a side call or subagent', async () => {
  const { send, client, stuck } = await start();
  await send(STUCK, ONE);
  await send(conversation('Count'), { ...ONE, path: '/claude/anthropic/v1/messages/count_tokens' });
  await send(conversation('Help'), inSession('one', { 'x-claude-code-agent-id': 'helper' }));
  await client.setGuardrails('claude', ['first']);
  await client.disarm({ stages: ['model.response'] });
  expect(await stuck()).toEqual(['one']);

  await client.setGuardrails('claude', ['second']);
  expect(await stuck()).toEqual([]);
  await client.inheritGuardrails('claude');
  await client.disarm();
  expect(await stuck()).toEqual([]);
  await client.arm();
  expect(await stuck()).toEqual(['one']);
  await send(conversation('Hello', 'Hi', 'Something else'), ONE);
  expect(await stuck()).toEqual([]);
});

test('only what the history will resend makes a session stuck', async () => {
  const { send, client, stuck } = await start();
  const gemini = { 'user-agent': 'GeminiCLI/1' };
  // A coding agent's request with no tools is a side call.
  const tools = [{ name: 'Bash', input_schema: {} }];
  await send(conversation('Misbehave'), inSession('reply'));
  await send(conversation('probe:answer={"decision":"error"}'), inSession('failure'));
  await send(STUCK, inSession('subagent', { 'x-claude-code-agent-id': 'helper' }));
  await send(STUCK, { path: '/script/anthropic/v1/messages' });
  await send({ ...conversation('Hello', 'Hi', FORBIDDEN), tools }, inSession('dropped prompt', gemini));
  expect([(await client.exchanges({ filter: 'status:stopped' })).length, await stuck()]).toEqual([5, []]);

  await send(conversation(FORBIDDEN), inSession('prompt'));
  await send({ ...STUCK, tools }, { headers: gemini, path: '/gemini/anthropic/v1/messages' });
  expect(await stuck()).toEqual([null, 'prompt']);
});
