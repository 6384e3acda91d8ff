import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { signal, STREAM } from '../proxy/support.ts';
import { prompt } from '../support/gatehouse.ts';
import type { Reply } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { eventsOf, HOLDS_ALL, HOLDS_CALLS, startTimed, stopOf, streamCalling, wholeCalling } from './support.ts';

const PING = 'event: ping\ndata: {"type":"ping"}\n\n';
const HASTY = { heldHeadMs: 1, keepAliveMs: 5 };

/** The provider sends `stream` up to `pauseAt`, and the rest once the agent has had two keep-alives. */
async function sendSlowly(probe: object, stream: string, pauseAt: number) {
  const keptAlive = signal();
  const gatehouse = await startTimed(HASTY, () => ({
    async handle(response) {
      response.writeHead(200, { ...STREAM, 'request-id': 'req_1' }).write(stream.slice(0, pauseAt));
      await keptAlive.promise;
      response.end(stream.slice(pauseAt));
    },
  }));
  await pinProbe(gatehouse, probe);
  const received = await gatehouse.send(prompt('Hi'), {
    onData: (soFar) => soFar.includes(PING + PING) && keptAlive.resolve(),
  });
  return { received, detail: gatehouse.detail };
}

test.for([
  ['everything is held', HOLDS_ALL, 'partial_json'],
  ['a call is held', HOLDS_CALLS, 'partial_json'],
  ['live text pauses in the middle of an event', HOLDS_CALLS, 'text_delta'],
] as const)('when %s, the agent gets the head, whole pings, and then the reply unchanged', async ([, probe, pause]) => {
  const stream = streamCalling('ls');
  const { received, detail } = await sendSlowly(probe, stream, stream.indexOf(pause));
  expect(received).toMatchObject({ status: 200, complete: true, headers: { 'request-id': 'req_1' } });
  expect(
    received.text
      .split(/(?<=\n\n)/)
      .filter((event) => event !== PING)
      .join(''),
  ).toBe(stream);
  await expect
    .poll(detail)
    .toMatchObject({ additions: ['identity_encoding', 'keep_alive'], responseBytes: stream.length });
});

test('a stop after the early head completes an empty block first, and shows nothing of the reply', async () => {
  const stream = streamCalling(`echo ${FORBIDDEN}`);
  const { received } = await sendSlowly(HOLDS_ALL, stream, stream.indexOf('event: message_delta'));
  expect(eventsOf(received).filter(({ type }) => type !== 'ping')).toMatchObject([
    { type: 'message_start', message: { content: [] } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
    { type: 'content_block_stop', index: 0 },
    { type: 'error' },
  ]);
  expect(stopOf(received)).toContain('Not on the menu');
});

test('keep-alives go on while the plugin thinks', async () => {
  const gatehouse = await startTimed(HASTY, () => ({ text: 'probe:hang' }));
  const probe = await pinProbe(gatehouse, { ...HOLDS_ALL, manifest: { timeoutMs: 240_000 } });
  let isAsked = false;
  const received = await gatehouse.send(prompt('Hi'), {
    onData() {
      if (isAsked || !probe.calls().some(({ stage }) => stage === 'model.response')) return;
      isAsked = true;
      // Only this ends the exchange, and only a keep-alive leads here.
      process.kill(probe.starts()[0].pid);
    },
  });
  expect([received.status, stopOf(received)]).toEqual([200, expect.stringContaining('could not be judged')]);
});

test.for([
  ['a compressed stream', gzipSync(streamCalling('ls')), { ...STREAM, 'content-encoding': 'gzip' }, HOLDS_ALL],
  ['a reply that is not streamed', Buffer.from(wholeCalling('ls')), { 'content-type': 'application/json' }, HOLDS_ALL],
  ['a stream that is only observed', Buffer.from(streamCalling('ls')), STREAM, {}],
] as const)('nothing is added to %s, however slow', async ([, bytes, headers, probe]) => {
  const slow: Reply = {
    async handle(response) {
      response.writeHead(200, headers).write(bytes.subarray(0, 20));
      // The slowness under test: time for many keep-alives.
      await setTimeout(20 * HASTY.keepAliveMs);
      response.end(bytes.subarray(20));
    },
  };
  const gatehouse = await startTimed(HASTY, () => slow);
  await pinProbe(gatehouse, probe);
  expect(await gatehouse.send(prompt('Hi'))).toMatchObject({ status: 200, bytes });
  expect((await gatehouse.detail()).additions).not.toContain('keep_alive');
});
