import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { nested } from '../outline/properties.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { startProvider } from '../support/mock-provider.ts';
import { pinProbe } from '../support/probe.ts';
import { errorOf, MIB, startScripted } from './support.ts';

const BODY = Buffer.from(JSON.stringify(prompt('Hi')));

test('a request that can go nowhere is told the cause and the fix, and is recorded', async () => {
  const gatehouse = await startGatehouse();
  const gone = await startProvider();
  await gone.close();
  await gatehouse.client.setProvider('gone', gone.url);
  await gatehouse.client.setProvider('loop', `${gatehouse.proxy}/claude/loop`);

  for (const [path, status, says] of [
    ['/claude/nonesuch/v1/messages', 400, /no provider "nonesuch".*anthropic.*gatehouse provider set nonesuch URL/],
    ['/claude/constructor/v1/messages', 400, /no provider "constructor"/],
    ['/v1/messages', 400, /no provider "messages"/],
    ['/Claude/anthropic/v1/messages', 400, /<agent>\/<provider>.*lower-case/],
    ['/', 400, /<agent>\/<provider>/],
    ['/claude/gone/v1/messages', 502, /could not reach.*ECONNREFUSED.*gatehouse provider set gone URL/],
    ['/claude/loop/v1/messages', 400, /points back at Gatehouse.*gatehouse provider set loop URL/],
  ] as const) {
    const received = await gatehouse.send(BODY, { path });
    const { message } = errorOf(received);
    expect({ path, status: received.status, message }).toEqual({ path, status, message: expect.stringMatching(says) });
    const exchange = await gatehouse.last();
    expect(exchange).toMatchObject({ outcome: 'failed', status, problem: message });
    expect(Buffer.from(await gatehouse.client.body(exchange.id, 'request'))).toEqual(BODY);
  }
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect((await gatehouse.send(BODY)).status).toBe(200);
});

const MALFORMED = [
  ['not valid JSON', BODY.subarray(0, -1), {}],
  ['not valid JSON', Buffer.alloc(0), {}],
  ['not valid UTF-8', Buffer.from(JSON.stringify(prompt('\xff')), 'latin1'), {}],
  ['nested over', Buffer.from(`{"messages":${nested(500)}}`), {}],
  ['not valid gzip', gzipSync(BODY).subarray(0, -9), { 'content-encoding': 'gzip' }],
  ['not valid br', BODY, { 'content-encoding': 'br' }],
  ['content-encoding is not', BODY, { 'content-encoding': 'compress' }],
] as const;

test('observed, a malformed body is forwarded, kept as it arrived, and shown as unjudged', async () => {
  const gatehouse = await startScripted();
  gatehouse.willReply({ status: 422, json: {} });
  await pinProbe(gatehouse);
  for (const [cause, body, headers] of MALFORMED) {
    expect((await gatehouse.send(body, { headers })).status).toBe(422);
    expect(gatehouse.provider.exchanges.at(-1)?.raw).toEqual(body);
    const exchange = await gatehouse.last();
    expect(exchange).toMatchObject({ standing: 'unjudged', problem: expect.stringContaining(cause) });
    expect(Buffer.from(await gatehouse.client.body(exchange.id, 'request'))).toEqual(body);
  }
});

test('armed, a malformed body is stopped with its cause', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  for (const [cause, body, headers] of MALFORMED) {
    const received = await gatehouse.send(body, { headers });
    expect(errorOf(received)).toEqual({ type: 'policy_blocked', message: expect.stringContaining(cause) });
    expect(await gatehouse.last()).toMatchObject({
      outcome: 'stopped',
      status: 400,
      verdicts: [{ decision: 'error' }],
    });
  }
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect((await gatehouse.send(BODY)).status).toBe(200);
});

test.for([
  ['declared', { 'content-length': 128 * MIB + 1 }, 1],
  ['chunked', {}, 129],
] as const)('a %s body over 128 MB gets a recorded 413 before it ends', async ([, headers, mebibytes]) => {
  const gatehouse = await startGatehouse();
  const url = `${gatehouse.proxy}/claude/anthropic/v1/messages`;
  const outgoing = request(url, { method: 'POST', headers: { ...headers, connection: 'keep-alive' }, agent: false });
  const chunk = Buffer.alloc(MIB, ' ');
  for (let sent = 0; sent < mebibytes; sent++) outgoing.write(chunk);
  const [response] = await once(outgoing, 'response');
  outgoing.on('error', () => {});

  expect(response.statusCode).toBe(413);
  expect(await json(response)).toMatchObject({ error: { message: expect.stringContaining('128 MB') } });
  outgoing.destroy();
  expect(await gatehouse.last()).toMatchObject({ status: 413, outcome: 'failed' });
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect((await gatehouse.send(BODY)).status).toBe(200);
});

test('a WebSocket upgrade gets a recorded 426', async () => {
  const gatehouse = await startGatehouse();
  const headers = { connection: 'Upgrade', upgrade: 'WebSocket', 'sec-websocket-version': '13' };
  const received = await gatehouse.send(undefined, { method: 'GET', path: '/codex/openai/v1/responses', headers });
  expect(received).toMatchObject({ status: 426, complete: true });
  expect(await gatehouse.last()).toMatchObject({ agent: 'codex', status: 426 });
  expect(gatehouse.provider.exchanges).toEqual([]);
});
