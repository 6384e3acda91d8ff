import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { rawReply, signal, startScripted, STREAM } from '../proxy/support.ts';
import { prompt } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe, READS_CALLS } from '../support/probe.ts';
import { eventsOf, HOLDS_ALL, HOLDS_CALLS, stopOf, streamCalling, wholeCalling } from './support.ts';

const BAD = `echo ${FORBIDDEN}`;

async function startHolding(probe = HOLDS_CALLS as object) {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, probe);
  return gatehouse;
}

test('when only calls are read, thinking and text stream live, and an allowed call follows unchanged', async () => {
  const gatehouse = await startHolding();
  const [thought, said] = [signal(), signal()];
  gatehouse.willReply({
    thinking: 'Hm',
    text: 'On it',
    command: 'ls',
    before: { text: () => thought.promise, tool: () => said.promise },
  });
  const received = await gatehouse.send(prompt('Hi'), {
    onData(soFar) {
      if (soFar.includes('thinking_delta')) thought.resolve();
      if (soFar.includes('text_delta')) said.resolve();
    },
  });
  expect(received).toMatchObject({ status: 200, complete: true, bytes: gatehouse.provider.exchanges[0].sent });
});

test('after live text, a blocked call is replaced by an error event, and the record keeps the real reply', async () => {
  const gatehouse = await startHolding();
  const stream = streamCalling(BAD);
  gatehouse.willReply(rawReply(stream, STREAM));
  const received = await gatehouse.send(prompt('Hi'));

  const { id, ...exchange } = await gatehouse.last();
  const error = { type: 'error', error: { type: 'policy_blocked', message: exchange.stopMessage } };
  const beforeCall = stream.slice(0, stream.lastIndexOf('event: content_block_start'));
  expect(received).toMatchObject({
    status: 200,
    complete: true,
    text: `${beforeCall}event: error\ndata: ${JSON.stringify(error)}\n\n`,
  });
  expect(exchange).toMatchObject({ outcome: 'stopped', standing: 'blocked', status: 200 });
  expect(String(Buffer.from(await gatehouse.client.body(id, 'response')))).toBe(stream);
});

test('the head waits for content, so a reply that is only a blocked call gets a plain 400', async () => {
  const gatehouse = await startHolding();
  gatehouse.willReply({ command: BAD, before: { tool: (out) => out.event({ type: 'ping' }) } });
  const received = await gatehouse.send(prompt('Hi'));
  expect(received).toMatchObject({ status: 400, headers: { 'content-type': 'application/json' } });
  expect(stopOf(received)).toContain('Not on the menu');
});

test('calls are released all or none', async () => {
  const gatehouse = await startHolding();
  for (const commands of [
    ['ls', BAD],
    [BAD, 'ls'],
  ]) {
    gatehouse.willReply(rawReply(streamCalling(...commands), STREAM));
    const received = await gatehouse.send(prompt('Hi'));
    expect(stopOf(received)).toContain('blocked');
    expect(received.text).not.toMatch(/tool_use|input_json/);
  }
  gatehouse.willReply(rawReply(streamCalling('ls', 'pwd'), STREAM));
  expect((await gatehouse.send(prompt('Hi'))).text).toBe(streamCalling('ls', 'pwd'));
});

test('an unknown block is held and judged like a call, and the text after it waits too', async () => {
  const gatehouse = await startHolding();
  const block = { type: 'hologram', says: FORBIDDEN };
  gatehouse.willReply({
    text: 'Later',
    before: { text: (out) => out.event({ type: 'content_block_start', index: 9, content_block: block }) },
  });
  expect((await gatehouse.send(prompt('Hi'))).status).toBe(400);
  expect(await gatehouse.last()).toMatchObject({ standing: 'blocked' });
});

test("what is held follows from this agent's own armed guardrails", async () => {
  const prose = { id: 'prose', title: 'Prose', reads: { 'model.response': ['assistant_message'] } };
  const gatehouse = await startHolding({ armed: true, manifest: { guardrails: [...READS_CALLS, prose] } });
  await pinProbe(gatehouse, { alias: 'observer' });
  await gatehouse.client.setGuardrails('strict', ['calls', 'prose']);
  await gatehouse.client.setGuardrails('free', []);
  gatehouse.willReply({ text: 'On it', command: BAD });
  for (const agent of ['claude', 'strict', 'free']) {
    await gatehouse.send(prompt('Hi'), {
      path: `/${agent}/anthropic/v1/messages`,
      headers: { 'accept-encoding': 'br' },
    });
  }
  expect(await gatehouse.log()).toMatchObject([
    { outcome: 'stopped', status: 200 },
    { outcome: 'stopped', status: 400 },
    { outcome: 'forwarded', status: 200 },
  ]);
  expect(gatehouse.provider.exchanges.map(({ headers }) => headers['accept-encoding'])).toEqual([
    'identity',
    'identity',
    'br',
  ]);
});

test('identity encoding is asked for only when replies are held, and the record says so', async () => {
  const gatehouse = await startHolding({});
  for (const [stage, asked, additions] of [
    ['model.request', 'gzip, br', []],
    ['model.response', 'identity', ['identity_encoding']],
  ] as const) {
    await gatehouse.client.arm({ stages: [stage] });
    await gatehouse.send(prompt('Hi'), { headers: { 'Accept-Encoding': 'gzip, br' } });
    expect(gatehouse.provider.exchanges.at(-1)?.headers['accept-encoding']).toBe(asked);
    const detail = await gatehouse.client.exchange((await gatehouse.last()).id);
    expect(detail.additions).toEqual(additions);
    expect(detail.request.headers).toContainEqual(['Accept-Encoding', 'gzip, br']);
  }
});

const JSON_TYPE = { 'content-type': 'application/json' };
const FORMS = [
  [
    'a stream compressed anyway',
    (command) => gzipSync(streamCalling(command)),
    { ...STREAM, 'content-encoding': 'gzip' },
  ],
  ['a reply that is not streamed', (command) => Buffer.from(wholeCalling(command)), JSON_TYPE],
  ['a stream labelled as JSON', (command) => Buffer.from(streamCalling(command)), JSON_TYPE],
  ['JSON labelled as a stream', (command) => Buffer.from(wholeCalling(command)), STREAM],
] as const;

test.for(FORMS)('%s is held whole, and judged like any other', async ([, bodyCalling, headers]) => {
  const gatehouse = await startHolding();
  gatehouse.willReply(rawReply(bodyCalling(BAD), headers));
  const blocked = await gatehouse.send(prompt('Hi'));
  expect([blocked.status, blocked.headers['content-encoding']]).toEqual([400, undefined]);
  expect(stopOf(blocked)).toContain('Not on the menu');

  gatehouse.willReply(rawReply(bodyCalling('ls'), headers));
  expect(await gatehouse.send(prompt('Hi'))).toMatchObject({ status: 200, headers, bytes: bodyCalling('ls') });
});

test.for([
  ['calls are', HOLDS_CALLS],
  ['everything is', HOLDS_ALL],
] as const)('a stream with a content-length ends properly, allowed or not, when %s held', async ([, probe]) => {
  const gatehouse = await startHolding(probe);
  const sendStream = (stream: string) => {
    gatehouse.willReply(rawReply(stream, { ...STREAM, 'content-length': stream.length }));
    return gatehouse.send(prompt('Hi'));
  };
  expect(await sendStream(streamCalling('ls'))).toMatchObject({ complete: true, text: streamCalling('ls') });
  const blocked = await sendStream(streamCalling(BAD));
  expect([blocked.complete, stopOf(blocked)]).toEqual([true, expect.stringContaining('Not on the menu')]);
});

test('a block of text that is still open is closed before the error, or Claude Code would silently ask again', async () => {
  const gatehouse = await startHolding();
  gatehouse.willReply({
    text: 'On it',
    command: BAD,
    edit: (frames) => frames.filter(({ stage, data }) => stage !== 'text' || data.type !== 'content_block_stop'),
  });
  expect(eventsOf(await gatehouse.send(prompt('Hi'))).slice(-2)).toMatchObject([
    { type: 'content_block_stop', index: 0 },
    { type: 'error' },
  ]);
});
