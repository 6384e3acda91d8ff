import { once } from 'node:events';
import { expect, test } from 'vitest';
import { timeToAnswer } from '../../src-main/asking/patience.ts';
import type { ApprovalRequest } from '../../src-main/policy/approver.ts';
import { HOLDS_CALLS, startTimed, stopOf, streamCalling, wholeCalling } from '../exchange/support.ts';
import { STREAM } from '../proxy/support.ts';
import { callApi } from '../support/api.ts';
import { prompt, runCli } from '../support/gatehouse.ts';
import type { Reply } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { answered, armAsking, COMMAND, inSession, openQuestions, streaming } from './support.ts';

const CALLING = streamCalling(COMMAND, 'ls');
const PING = 'event: ping\ndata: {"type":"ping"}\n\n';

async function start(timing = {}, approver?: (request: ApprovalRequest) => Promise<boolean>) {
  const next = { reply: streaming(CALLING) };
  const gatehouse = await startTimed(timing, () => next.reply, approver);
  await armAsking(gatehouse, { ...HOLDS_CALLS, sampled: true });
  const newest = async () => (await gatehouse.client.exchanges())[0];
  return { ...gatehouse, newest, replyWith: (reply: Reply) => (next.reply = reply) };
}

test('a blocked call waits, and Allow once releases the original bytes, streamed or not', async () => {
  const gatehouse = await start();
  let soFar = '';
  const pending = gatehouse.send(prompt('Go'), { onData: (bytes) => (soFar = String(bytes)) });
  const [question] = await openQuestions(gatehouse);
  expect(question).toMatchObject({ agent: 'claude', stage: 'model.response', unlisted: 0 });
  expect(question.items).toMatchObject([
    {
      headline: `Bash: ${COMMAND}`,
      objections: [{ guardrail: 'calls', reason: 'Not on the menu', excerpt: { before: 'echo ', match: FORBIDDEN } }],
    },
    { headline: 'Bash: ls', objections: [] },
  ]);
  expect(await gatehouse.newest()).toMatchObject({ id: question.id, outcome: 'pending', standing: 'waiting' });
  expect((await gatehouse.client.status()).waiting).toEqual([question.id]);
  expect(soFar).not.toContain('tool_use');

  expect((await answered(gatehouse, 'allow', pending)).text).toBe(CALLING);
  await expect.poll(gatehouse.newest).toMatchObject({ outcome: 'forwarded', standing: 'allowed_once' });
  await expect(gatehouse.client.asking.answer(question.id, 'allow')).rejects.toThrow(/not waiting/);

  // The same command, called anew, is a new question.
  gatehouse.replyWith({ status: 200, json: JSON.parse(wholeCalling(COMMAND)) });
  expect((await answered(gatehouse, 'allow', gatehouse.send(prompt('Go')))).text).toBe(wholeCalling(COMMAND));
  expect(await gatehouse.client.exchanges({ filter: 'verdict:allowed_once' })).toHaveLength(2);
  expect(await gatehouse.client.exchanges({ filter: 'verdict:allowed' })).toEqual([]);
  expect(await gatehouse.client.exceptions()).toEqual([]);
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true });
});

test('Deny stops it, and a retry is denied without a question, but not in another session', async () => {
  const gatehouse = await start();
  const denied = await answered(gatehouse, 'deny', gatehouse.send(prompt('Go'), inSession('one')));
  expect(stopOf(denied)).toContain('You denied it.');
  expect(denied.text).not.toContain('tool_use');
  expect(await gatehouse.newest()).toMatchObject({ standing: 'blocked', questions: [{ answer: 'denied' }] });

  expect(stopOf(await gatehouse.send(prompt('Again'), inSession('one')))).toContain('not asked again');
  expect((await answered(gatehouse, 'allow', gatehouse.send(prompt('Go'), inSession('two')))).text).toBe(CALLING);
});

test('silence denies, and so does an approval that comes after the deadline', async () => {
  const dialogs: ApprovalRequest[] = [];
  const gatehouse = await start({ askMs: 1500 }, async (request) => {
    dialogs.push(request);
    await once(request.signal!, 'abort');
    return true;
  });
  const pending = gatehouse.send(prompt('Go'));
  const [{ id }] = await openQuestions(gatehouse);
  await expect(gatehouse.client.asking.answer(id, 'allow')).rejects.toThrow(/not waiting/);
  expect(stopOf(await pending)).toContain('gave no answer');
  expect(dialogs).toMatchObject([{ loosenings: expect.arrayContaining([expect.stringContaining(COMMAND)]) }]);
  expect(await gatehouse.newest()).toMatchObject({ outcome: 'stopped', questions: [{ answer: 'unanswered' }] });
});

test('a declined dialog allows nothing, and turning Ask me on while armed needs one', async () => {
  const gatehouse = await start({}, async () => false);
  const pending = gatehouse.send(prompt('Go'));
  const [{ id }] = await openQuestions(gatehouse);
  await expect(gatehouse.client.asking.answer(id, 'allow')).rejects.toThrow(/not approved/);
  expect(await callApi(gatehouse.endpoints, `POST /api/questions/${id}`, { answer: 'yes' })).toMatchObject({
    status: 400,
  });
  await openQuestions(gatehouse);

  await gatehouse.client.setConfig('askMe', 'off');
  expect(stopOf(await pending)).toContain('stopped asking');
  await expect(gatehouse.client.setConfig('askMe', 'on')).rejects.toThrow(/not approved/);
  await expect(gatehouse.client.setConfig('askMe', 'maybe')).rejects.toThrow(/on, off/);
  expect(stopOf(await gatehouse.send(prompt('Go')))).toContain('Not on the menu');
  expect((await gatehouse.newest()).questions).toBeUndefined();
});

test('an agent that leaves, and a service that stops, both deny', async () => {
  const gatehouse = await start();
  const leaving = new AbortController();
  const left = gatehouse.send(prompt('Go'), { signal: leaving.signal }).catch(() => {});
  await openQuestions(gatehouse);
  leaving.abort();
  await left;
  await openQuestions(gatehouse, 0);
  await expect.poll(gatehouse.newest).toMatchObject({ outcome: 'interrupted', standing: 'blocked' });

  const pending = gatehouse.send(prompt('Go'));
  await openQuestions(gatehouse);
  await gatehouse.stop();
  expect(stopOf(await pending)).toContain('stopped asking');
  expect((await runCli(gatehouse.home, ['verify'])).code).toBe(0);
});

test('the head and keep-alives go on while it waits, also after a request that waited', async () => {
  const gatehouse = await startTimed({ heldHeadMs: 1, keepAliveMs: 5 }, () => streaming(CALLING));
  await armAsking(gatehouse);
  let soFar = '';
  const pending = gatehouse.send(prompt(FORBIDDEN), { onData: (bytes) => (soFar = String(bytes)) });
  await answered(gatehouse, 'allow', Promise.resolve());
  expect(await openQuestions(gatehouse)).toMatchObject([{ stage: 'model.response' }]);
  await expect.poll(() => soFar).toContain(PING + PING);
  expect(soFar).not.toContain('tool_use');
  expect((await answered(gatehouse, 'allow', pending)).text.replaceAll(PING, '')).toBe(CALLING);
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true });
});

test('nothing is asked about a cut reply, a failure, a hidden second finding or the protection test', async () => {
  const gatehouse = await start();
  const expectPlainStop = async (pending = gatehouse.send(prompt('Go'))) => {
    const received = await pending;
    expect(stopOf(received)).toContain('Gatehouse');
    expect(received.text).not.toContain('tool_use');
    expect((await gatehouse.newest()).questions).toBeUndefined();
  };
  expect(await gatehouse.client.rehearsal.testProtection()).toMatchObject({ ok: true });
  const samples = await gatehouse.client.exchanges();
  expect(samples.map(({ outcome, questions }) => [outcome, questions])).toEqual([['stopped', undefined]]);

  // It names the first item alone, and the probe blocks the second once it sees that by itself.
  const onlyFirst = JSON.stringify({ decision: 'block', findings: [{ item: '0' }] });
  const whole = await pinProbe(gatehouse, { alias: 'whole', armed: true });
  await expectPlainStop(
    gatehouse.send(prompt([`probe:answer=${onlyFirst}`, FORBIDDEN].map((text) => ({ type: 'text', text })))),
  );
  await gatehouse.client.unpin(whole.alias);

  await pinProbe(gatehouse, {
    alias: 'small',
    armed: true,
    manifest: { content: { lease: 'text', maxItemBytes: 10 } },
  });
  await expectPlainStop();

  await gatehouse.client.setConfig('failMode', 'open');
  const cut = CALLING.slice(0, CALLING.indexOf('event: message_delta'));
  gatehouse.replyWith({ handle: (response) => response.writeHead(200, STREAM).end(cut) });
  await expectPlainStop();
});

test('eight questions are open at once, each with its own answer, and a ninth is denied', async () => {
  const gatehouse = await start();
  const pending = Array.from({ length: 8 }, (_, at) => gatehouse.send(prompt('Go'), inSession(String(at))));
  const open = await openQuestions(gatehouse, 8);
  expect(stopOf(await gatehouse.send(prompt('Go')))).toContain('too many questions');
  for (const { id, session } of open) await gatehouse.client.asking.answer(id, session === '3' ? 'allow' : 'deny');
  expect((await Promise.all(pending)).flatMap(({ text }, at) => (text === CALLING ? at : []))).toEqual([3]);
});

test.for([
  ['a held stream', 'GeminiCLI/1', 'model.response', 500_000, true, 40_000],
  ['a request', 'claude-cli/2', 'model.request', 0, false, 40_000],
  ['a request of Gemini CLI', 'GeminiCLI/1', 'model.request', 0, false, 30_000],
  ['a whole reply to Gemini CLI', 'GeminiCLI/1', 'model.response', 35_000, false, 20_000],
  ['a late whole reply to Gemini CLI', 'GeminiCLI/1', 'model.response', 52_000, false, 0],
  ['a late whole reply', undefined, 'model.response', 280_000, false, 15_000],
] as const)('%s is held no longer than its agent waits', ([, userAgent, stage, elapsedMs, keptAlive, expected]) => {
  expect(timeToAnswer(40_000, { userAgent, stage, elapsedMs, keptAlive })).toBe(expected);
});
