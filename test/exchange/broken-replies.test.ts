import { constants, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { rawReply, startScripted, STREAM } from '../proxy/support.ts';
import { prompt } from '../support/gatehouse.ts';
import type { Out, Reply } from '../support/mock-provider.ts';
import { pinProbe } from '../support/probe.ts';
import { eventsOf, HOLDS_ALL, HOLDS_CALLS, stopOf, streamCalling, wholeCalling } from './support.ts';

const OVERLOADED = { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } };
const failing = (out: Out) => {
  out.event(OVERLOADED);
  out.end();
};

const STREAM_OF_CALL = streamCalling('ls');
const UNFINISHED = STREAM_OF_CALL.slice(0, STREAM_OF_CALL.indexOf('event: message_delta'));
const dropAfter = (body: string, headers: object): Reply => ({
  handle: (response) => response.writeHead(200, { ...headers }).write(body, () => response.socket?.end()),
});

// Each has a harmless call that an agent could already start on.
const CUT_REPLIES: Record<string, Reply> = {
  'ends cleanly after the call': rawReply(UNFINISHED, STREAM),
  'drops after the call': dropAfter(UNFINISHED, STREAM),
  'ends within the arguments': rawReply(UNFINISHED.slice(0, UNFINISHED.lastIndexOf('partial_json')), STREAM),
  'has an error event after the call': { text: 'On it', command: 'ls', before: { end: failing } },
  'has a broken event, then a call and no end': rawReply(`data: oops\n\n${UNFINISHED}`, STREAM),
  'is JSON short of its content-length': dropAfter(wholeCalling('ls'), { 'content-length': 9999 }),
  'is zstd with no last event': rawReply(zstdCompressSync(UNFINISHED), { ...STREAM, 'content-encoding': 'zstd' }),
  'is gzip that stops midway': rawReply(gzipSync(UNFINISHED, { finishFlush: constants.Z_SYNC_FLUSH }), {
    ...STREAM,
    'content-encoding': 'gzip',
  }),
};

test.for([
  ['calls are', 'closed', HOLDS_CALLS],
  ['calls are', 'open', HOLDS_CALLS],
  ['everything is', 'open', HOLDS_ALL],
] as const)('no call is released from a cut reply when %s held and failMode is %s', async ([, failMode, probe]) => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, probe);
  await gatehouse.client.setConfig('failMode', failMode);
  for (const [how, reply] of Object.entries(CUT_REPLIES)) {
    gatehouse.willReply(reply);
    const received = await gatehouse.send(prompt('Hi'));
    const { outcome, standing } = await gatehouse.last();
    expect
      .soft({ how, outcome, standing, told: stopOf(received), leaked: received.text.includes('tool_use') })
      .toEqual({
        how,
        outcome: 'stopped',
        standing: 'unjudged',
        told: expect.stringContaining('could not be judged'),
        leaked: false,
      });
  }
});

test('cut text is stopped when failMode is closed, and passes as it broke when it is open', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, HOLDS_ALL);
  gatehouse.willReply({ text: 'Hi', before: { end: (out) => out.drop() } });
  expect(stopOf(await gatehouse.send(prompt('Hi')))).toContain('cut short');

  await gatehouse.client.setConfig('failMode', 'open');
  const received = await gatehouse.send(prompt('Hi'));
  expect(received).toMatchObject({ status: 200, complete: false, bytes: gatehouse.provider.exchanges[1].sent });
  expect(await gatehouse.last()).toMatchObject({ standing: 'unjudged' });
});

test.for([
  ['calls are', HOLDS_CALLS],
  ['everything is', HOLDS_ALL],
] as const)(
  "the provider's own errors reach the agent unchanged when %s held, so that it can retry",
  async ([, probe]) => {
    const gatehouse = await startScripted();
    await pinProbe(gatehouse, probe);
    for (const before of [{ start: failing }, { end: failing }]) {
      gatehouse.willReply({ text: 'Hi', before });
      const received = await gatehouse.send(prompt('Hi'));
      expect(received.bytes).toEqual(gatehouse.provider.exchanges.at(-1)?.sent);
      expect(eventsOf(received).at(-1)).toEqual(OVERLOADED);
    }
    gatehouse.willReply({ status: 529, json: OVERLOADED, headers: { 'x-should-retry': 'true' } });
    expect(await gatehouse.send(prompt('Hi'))).toMatchObject({
      status: 529,
      text: JSON.stringify(OVERLOADED),
      headers: { 'x-should-retry': 'true' },
    });
  },
);

test('a redirect would take the agent past the guard, so it is unjudged, and stopped when armed', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, { manifest: HOLDS_CALLS.manifest });
  gatehouse.willReply(rawReply('', { location: `${gatehouse.provider.url}/elsewhere` }, 307));
  expect((await gatehouse.send(prompt('Hi'))).status).toBe(307);
  await gatehouse.client.arm();
  const received = await gatehouse.send(prompt('Hi'));
  expect([stopOf(received), received.headers.location]).toEqual([expect.stringContaining('redirects'), undefined]);
  expect((await gatehouse.log()).map(({ standing }) => standing)).toEqual(['unjudged', 'unjudged']);
});

test('a successful reply that is not a message is never shown as allowed', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, HOLDS_CALLS);
  const bodies = ['', '<html>Please sign in</html>', '{"content":[', Buffer.of(0xff, 0x0a)];
  for (const body of bodies) {
    gatehouse.willReply(rawReply(body));
    await gatehouse.send(prompt('Hi'));
  }
  expect(await gatehouse.log()).toMatchObject(
    bodies.map(() => ({ status: 400, outcome: 'stopped', standing: 'unjudged' })),
  );
});
