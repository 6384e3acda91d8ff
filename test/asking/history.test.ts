import { expect, test } from 'vitest';
import { stopOf } from '../exchange/support.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { answered, armAsking, callAndResult, COMMAND, conversation, inSession, openQuestions } from './support.ts';

const ONE = inSession('one');

test('an allowed call passes in the history, tidied or not and after a restart, but a second copy asks', async () => {
  const gatehouse = await startGatehouse({
    script: ({ hasToolResult }) => (hasToolResult ? { text: 'done' } : { command: `cd /work && ${COMMAND}` }),
  });
  await armAsking(gatehouse);
  await answered(gatehouse, 'allow', gatehouse.send(conversation('Go'), ONE));
  const { response } = await gatehouse.client.exchange((await gatehouse.last()).id);
  const history = ['Go', ...callAndResult(response!.items[0].callId!, COMMAND)];

  expect((await gatehouse.send(conversation(...history), ONE)).status).toBe(200);
  await gatehouse.restart();
  expect((await gatehouse.send(conversation(...history), ONE)).status).toBe(200);
  expect(await gatehouse.client.asking.stuck()).toEqual([]);

  const elsewhere = await answered(gatehouse, 'deny', gatehouse.send(conversation(...history), inSession('two')));
  expect(stopOf(elsewhere)).toContain('You denied it');
  const twice = gatehouse.send(conversation(...history, ...callAndResult('another', COMMAND)), ONE);
  expect(await openQuestions(gatehouse)).toMatchObject([{ stage: 'model.request', items: [{ id: '3' }] }]);
  expect((await answered(gatehouse, 'deny', twice)).status).toBe(400);
});

test('a blocked request reaches the provider only once allowed, and is then not asked about again', async () => {
  const gatehouse = await startGatehouse();
  await armAsking(gatehouse, { manifest: { perItem: true } });
  const first = JSON.stringify(conversation(FORBIDDEN));
  // As a turn and its title call do.
  const pending = Promise.all([gatehouse.send(first, ONE), gatehouse.send(first, ONE)]);
  await expect.poll(() => gatehouse.client.exchanges({ filter: 'verdict:waiting' })).toHaveLength(2);
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect(await answered(gatehouse, 'allow', pending)).toMatchObject([{ status: 200 }, { status: 200 }]);
  expect(gatehouse.provider.exchanges.map(({ raw }) => String(raw))).toEqual([first, first]);
  expect((await gatehouse.send(conversation(`${FORBIDDEN}\n`, 'done', 'Next'), ONE)).status).toBe(200);
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true });

  const toAnother = gatehouse.send(first, { ...ONE, path: '/claude/openrouter/v1/messages' });
  expect((await answered(gatehouse, 'deny', toAnother)).status).toBe(400);
});

test('with no session, an allowed prompt passes as history, but not as the start of another conversation', async () => {
  const gatehouse = await startGatehouse();
  await armAsking(gatehouse);
  await answered(gatehouse, 'allow', gatehouse.send(conversation(FORBIDDEN)));
  expect((await gatehouse.send(conversation(FORBIDDEN, 'done', 'Next'))).status).toBe(200);
  expect((await answered(gatehouse, 'deny', gatehouse.send(conversation(FORBIDDEN)))).status).toBe(400);
});

test('a block that names no item is asked about as a whole', async () => {
  const gatehouse = await startGatehouse();
  await armAsking(gatehouse);
  const blocked = 'probe:answer={"decision":"block","reason":"All of it"}';
  const pending = gatehouse.send(conversation(blocked), ONE);
  expect((await openQuestions(gatehouse))[0].items).toMatchObject([{ objections: [{ reason: 'All of it' }] }]);
  expect((await answered(gatehouse, 'allow', pending)).status).toBe(200);
  expect((await gatehouse.send(conversation(blocked, 'done', 'Next'), ONE)).status).toBe(200);
});

test('an exception for a stopped reply does not take in what was allowed once in its request', async () => {
  const gatehouse = await startGatehouse({ script: () => ({ command: COMMAND }) });
  await armAsking(gatehouse);
  const pending = gatehouse.send(conversation(FORBIDDEN), ONE);
  await answered(gatehouse, 'allow', Promise.resolve());
  await answered(gatehouse, 'deny', pending);
  const { id, standing } = await gatehouse.last();
  expect([standing, await gatehouse.client.asking.stuck()]).toEqual(['blocked', []]);
  expect(await gatehouse.client.allow(id)).toMatchObject([{ kind: 'tool_call' }]);
});

test('a question that a crash cuts off is on record as not allowed', async () => {
  const gatehouse = await startGatehouse();
  await armAsking(gatehouse);
  const pending = gatehouse.send(conversation(FORBIDDEN)).catch(() => 'cut');
  await expect.poll(() => gatehouse.client.exchanges({ filter: 'verdict:waiting' })).toHaveLength(1);
  await gatehouse.restart('SIGKILL');
  expect([await pending, gatehouse.provider.exchanges]).toEqual(['cut', []]);
  expect(await gatehouse.last()).toMatchObject({ standing: 'blocked', questions: [{ answer: 'abandoned' }] });
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true });
});

test('a backtest excuses what was allowed once just where live traffic did', { timeout: 120_000 }, async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  await armAsking(gatehouse, { manifest: { perItem: true } });
  const later = conversation(FORBIDDEN, 'done', 'Next');
  await answered(gatehouse, 'allow', gatehouse.send(conversation(FORBIDDEN), ONE));
  await answered(gatehouse, 'deny', gatehouse.send(later, { ...ONE, path: '/claude/openrouter/v1/messages' }));
  await answered(gatehouse, 'deny', gatehouse.send(conversation(FORBIDDEN, 'done', FORBIDDEN), ONE));
  expect((await gatehouse.send(later, ONE)).status).toBe(200);

  const all = (await gatehouse.log()).map(({ id }) => id);
  expect((await gatehouse.log('verdict:block')).map(({ id }) => id)).toEqual(all.slice(0, 3));
  expect(await client.rehearsal.backtest({})).toMatchObject({ wouldStop: all.slice(0, 3), stuck: 0 });
  await client.setConfig('askMe', 'off');
  expect(await client.rehearsal.backtest({})).toMatchObject({ wouldStop: all, stuck: 1 });
});
