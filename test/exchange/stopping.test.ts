import { expect, test } from 'vitest';
import { startScripted } from '../proxy/support.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { HOLDS_CALLS, stopOf } from './support.ts';

const MENU = [{ id: 'menu', title: 'Menu', default: true }];

test('a blocked request gets the 400 on which agents give up, naming all that the user needs', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true, manifest: { guardrails: MENU } });
  const messages = [
    { role: 'user', content: 'Hello' },
    { role: 'assistant', content: 'Hi' },
    { role: 'user', content: 'Read it' },
    { role: 'assistant', content: [{ type: 'tool_use', id: 'c1', name: 'Read', input: {} }] },
    { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: `the ${FORBIDDEN}` }] },
  ];
  const received = await gatehouse.send(prompt('', { messages }));

  const { id, stopMessage: message } = await gatehouse.last();
  expect(received).toMatchObject({ status: 400, headers: { 'content-type': 'application/json' } });
  expect(JSON.parse(received.text)).toEqual({ type: 'error', error: { type: 'policy_blocked', message } });
  for (const part of [
    'Gatehouse',
    'probe/menu',
    'Not on the menu',
    'Read tool result in turn 2',
    '/rewind',
    `gatehouse allow ${id}`,
  ]) {
    expect(message).toContain(part);
  }
  expect(id).toMatch(/^[a-z]+$/);
  expect(message).not.toContain(FORBIDDEN);
});

test("a blocked reply's message names the call and the way out", async () => {
  const gatehouse = await startGatehouse({ script: () => ({ command: `echo ${FORBIDDEN}` }) });
  await pinProbe(gatehouse, HOLDS_CALLS);
  const message = stopOf(await gatehouse.send(prompt('Hi')));
  const { id } = await gatehouse.last();
  expect(message).toMatch(new RegExp(`Gatehouse.*probe/calls.*Not on the menu.*Bash tool call.*gatehouse allow ${id}`));
});

test('the advice on rewinding fits the agent', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  for (const [agent, userAgent, advice] of [
    ['codex', 'node', 'Esc'],
    ['work', 'opencode/1.0', '/undo'],
    ['work', 'claude-cli/2.0', '/rewind'],
    ['work', 'node', 'new conversation'],
  ]) {
    const options = { path: `/${agent}/anthropic/v1/messages`, headers: { 'user-agent': userAgent } };
    expect(stopOf(await gatehouse.send(prompt(FORBIDDEN), options))).toContain(advice);
  }
});

/** Sends text that the probe blocks with this reason. The cue is in an item of its own, which is not the finding's. */
async function startBlocking() {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, { armed: true });
  const block = async (text: string, reason: string, span?: number[]) => {
    const answer = { decision: 'block', reason, findings: [{ item: '0', confidence: 90, reason, span }] };
    const blocks = [text, `probe:answer=${JSON.stringify(answer)}`].map((each) => ({ type: 'text', text: each }));
    const message = stopOf(await gatehouse.send(prompt(blocks)));
    expect(message).toContain('Gatehouse blocked');
    return message;
  };
  return { gatehouse, block };
}

test('the message quotes no matched content, even when the plugin does', async () => {
  const { block } = await startBlocking();
  for (const [text, reason, span] of [
    ['🙂🙂 hunter2 ok', 'Found hunter2 here', [3, 10]],
    ['it is hunter2 ok', 'Found "hunter2" here', undefined],
    ['it is hunter2 ok', 'Found `hunter2` here', undefined],
    ['key=hunter2-0123456789abcdef', 'Found hunter2-0123456789abcdef.', undefined],
    ['it is HUNTER2 ok', 'Found hunter2 here', [6, 13]],
    ['password=hunter2', 'Found the password hunter2', [0, 16]],
  ] as const) {
    const message = await block(text, reason, span && [...span]);
    expect(message).toContain('Found');
    expect.soft(message).not.toMatch(/hunter2/i);
  }
});

test('a reason on which an agent would retry is left to the app', async () => {
  const { gatehouse, block } = await startBlocking();
  for (const trigger of [
    '1500',
    '429',
    '502',
    '503',
    '504',
    '524',
    'Rate limit',
    'overloaded',
    'server error',
    'terminated',
    'try again later',
    'token limit exceeded',
    'Too many tokens',
    'prompt is too long',
    'rate\n limit',
  ]) {
    const reason = `Zebra says ${trigger}`;
    expect(await block('Hi', reason)).not.toContain('Zebra');
    expect((await gatehouse.last()).verdicts[0].reason).toBe(reason);
  }
});

test("a plugin's reason cannot put control characters or pages of text into a terminal", async () => {
  const { block } = await startBlocking();
  const message = await block('Hi', `Zebra\u001b[2J\u202e\n${'word '.repeat(2000)}`);
  expect(message).toMatch(/Zebra/);
  expect(message).toMatch(/^[^\p{Cc}\p{Cf}]{1,1000}$/u);
});

test('names and turn numbers on which an agent would retry are withheld too', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true, alias: 'rate-limit' });
  const messages = [
    ...Array.from({ length: 500 }, () => ({ role: 'user', content: 'Hi' })),
    { role: 'assistant', content: [{ type: 'tool_use', id: 'c1', name: 'get_503', input: { text: FORBIDDEN } }] },
  ];
  const message = stopOf(await gatehouse.send(prompt('', { messages })));
  expect(message).toContain('tool call');
  expect(message).not.toMatch(/\d|rate.limit/);
});
