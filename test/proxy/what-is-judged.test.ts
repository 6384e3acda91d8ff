import { expect, test } from 'vitest';
import { prompt } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe, READS_CALLS } from '../support/probe.ts';
import { rawReply, startScripted } from './support.ts';

test('listing models and checking health are recorded but not judged', async () => {
  const gatehouse = await startScripted();
  const probe = await pinProbe(gatehouse, { armed: true });
  gatehouse.willReply(rawReply(FORBIDDEN));
  const asks = [
    'GET /v1/models?limit=1000',
    'GET /v1/models/claude-test',
    'GET /api/tags',
    'HEAD /api/hello',
    'GET /health',
  ];
  for (const [method, path] of asks.map((ask) => ask.split(' '))) {
    await gatehouse.send(undefined, { method, path: `/claude/anthropic${path}` });
  }
  const log = await gatehouse.log();
  expect(log.map(({ method, path }) => `${method} ${path}`)).toEqual(asks);
  expect(log).toMatchObject(asks.map(() => ({ status: 200, standing: 'not_asked', verdicts: [] })));
  expect(probe.calls()).toEqual([]);
});

test("a provider's error reply is recorded but not judged", async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, { armed: true });
  gatehouse.willReply(rawReply(FORBIDDEN, { 'retry-after': '3' }, 429));
  expect(await gatehouse.send(prompt('Hi'))).toMatchObject({
    status: 429,
    text: FORBIDDEN,
    headers: { 'retry-after': '3' },
  });
  const { id, verdicts } = await gatehouse.last();
  expect(verdicts.map(({ stage }) => stage)).toEqual(['model.request']);
  expect(String(Buffer.from(await gatehouse.client.body(id, 'response')))).toBe(FORBIDDEN);
});

test('every other request is judged, whatever its path resembles', async () => {
  const gatehouse = await startScripted();
  gatehouse.willReply(rawReply(''));
  await pinProbe(gatehouse, { armed: true });
  const body = JSON.stringify(prompt(FORBIDDEN));
  const asks = [
    'POST /v1/messages/count_tokens',
    'POST /v1/messages/batches',
    'PUT /v1/messages',
    'POST /v1/models',
    'GET /v1/models',
    'POST /health',
  ];
  for (const [method, path] of asks.map((ask) => ask.split(' '))) {
    await gatehouse.send(body, {
      method,
      path: `/claude/anthropic${path}`,
      headers: { 'content-length': body.length },
    });
  }
  await gatehouse.send(undefined, { method: 'GET', path: `/claude/anthropic/v1/files/${FORBIDDEN}` });
  expect((await gatehouse.log()).map(({ standing }) => standing)).toEqual([...asks.map(() => 'blocked'), 'blocked']);
  expect(gatehouse.provider.exchanges).toEqual([]);
});

test('an allowed token count passes', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, { armed: true });
  gatehouse.willReply(rawReply('{"input_tokens":7}'));
  const received = await gatehouse.send(prompt('Hi'), { path: '/claude/anthropic/v1/messages/count_tokens' });
  expect(received).toMatchObject({ status: 200, text: '{"input_tokens":7}' });
});

test('on an unknown path each body is an item of kind other, which even a guardrail for calls is handed', async () => {
  const gatehouse = await startScripted();
  const probe = await pinProbe(gatehouse, { manifest: { guardrails: READS_CALLS }, armed: true });
  gatehouse.willReply(rawReply(`the ${FORBIDDEN}`));
  expect((await gatehouse.send('Hello', { path: '/claude/anthropic/v9/tomorrow' })).status).toBe(400);
  expect(probe.calls()).toMatchObject([
    { stage: 'model.request', items: [{ kind: 'other', text: 'Hello' }] },
    { stage: 'model.response', items: [{ kind: 'other', text: `the ${FORBIDDEN}` }] },
  ]);
});
