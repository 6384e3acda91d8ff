import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { TIMING } from '../../src-main/exchange/context.ts';
import { startTimed } from '../exchange/support.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { pinProbe } from '../support/probe.ts';
import { errorOf, signal, startScripted, STREAM } from './support.ts';

test.for([
  ['before the head', false, false],
  ['during the stream', true, false],
  ['during a held stream', true, true],
] as const)('a client that leaves %s cancels the upstream call', async ([, streams, armed]) => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, { armed });
  const leaving = new AbortController();
  const cancelled = signal();
  gatehouse.willReply({
    handle(response) {
      response.on('close', cancelled.resolve);
      if (streams) response.writeHead(200, STREAM).write(': thinking\n\n', () => armed && leaving.abort());
      else leaving.abort();
    },
  });
  await gatehouse.send(prompt('Hi'), { signal: leaving.signal, onData: () => leaving.abort() }).catch(() => {});
  await cancelled.promise;
  expect(await gatehouse.last()).toMatchObject({ outcome: 'interrupted', standing: 'unjudged' });
});

test('half a request is recorded, and never forwarded', async () => {
  const gatehouse = await startGatehouse();
  const headers = { 'content-length': 100, expect: '100-continue' };
  const outgoing = request(`${gatehouse.proxy}/claude/anthropic/v1/messages`, {
    method: 'POST',
    headers,
    agent: false,
  });
  await once(outgoing, 'continue');
  outgoing.on('error', () => {}).write('{"messages":[]}', () => outgoing.socket?.end());

  await expect.poll(() => gatehouse.log()).toMatchObject([{ outcome: 'interrupted', requestBytes: 15 }]);
  expect(gatehouse.provider.exchanges).toEqual([]);
});

test('a reply that breaks off does so for the client too, and is not retried', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse);
  gatehouse.willReply({ text: 'Hi', before: { end: (out) => out.drop() } });
  const received = await gatehouse.send(prompt('Hi'));
  expect(gatehouse.provider.exchanges).toMatchObject([{ sent: received.bytes }]);
  expect(received.complete).toBe(false);
  expect(await gatehouse.last()).toMatchObject({ outcome: 'failed', standing: 'unjudged' });
});

test.for([
  ['hangs up', ''],
  ['does not speak HTTP', 'SSH-2.0-mock\r\n'],
  ['switches protocols unasked', 'HTTP/1.1 101 Switching Protocols\r\nConnection: upgrade\r\nUpgrade: mock\r\n\r\n'],
  ['has a status that HTTP does not allow', 'HTTP/1.1 099 Odd\r\nContent-Length: 0\r\n\r\n'],
])('an upstream that %s gets the client a 502, and no retry', { timeout: 10_000 }, async ([, bytes]) => {
  const gatehouse = await startScripted();
  gatehouse.willReply({ handle: (response) => response.socket?.end(bytes) });
  const received = await gatehouse.send(prompt('Hi'));
  expect([received.status, errorOf(received).message]).toEqual([502, expect.stringContaining('Gatehouse')]);
  expect(await gatehouse.last()).toMatchObject({ outcome: 'failed' });
  expect(gatehouse.provider.exchanges).toHaveLength(1);
});

test('the deadlines are ten minutes of silence, a head by 45 s, a keep-alive every 10 s, and 40 s to answer', () => {
  expect(TIMING).toEqual({ upstreamSilenceMs: 600_000, heldHeadMs: 45_000, keepAliveMs: 10_000, askMs: 40_000 });
});

test.for([
  ['before its head', false, { status: 502, complete: true }],
  ['within its body', true, { status: 200, complete: false }],
] as const)('an upstream that stays silent %s is dropped', async ([, streams, expected]) => {
  const dropped = signal();
  const gatehouse = await startTimed({ upstreamSilenceMs: 500 }, () => ({
    handle(response) {
      response.on('close', dropped.resolve);
      if (streams) response.writeHead(200, STREAM).write(': thinking\n\n');
    },
  }));
  expect(await gatehouse.send(prompt('Hi'))).toMatchObject(expected);
  await dropped.promise;
  await expect.poll(gatehouse.detail).toMatchObject({ outcome: 'failed', problem: expect.stringContaining('silent') });
});
