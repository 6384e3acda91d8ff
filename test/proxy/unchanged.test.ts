import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { pinProbe } from '../support/probe.ts';
import { MIB, rawReply, signal, startScripted } from './support.ts';

const ODD_JSON = '{ "stream":true ,\r\n\t"messages":[{"role":"user","content":"caf\\u00e9 🙂"}], "n":1.0e0 }\n';
const digest = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** Each hop writes these for itself. */
const withoutFraming = (raw: string[]) =>
  raw.filter((_, at) => !/^(host|connection|keep-alive|transfer-encoding)$/i.test(raw[at - (at % 2)]));

test('bodies pass byte for byte, and come back from the record so', async () => {
  const gatehouse = await startGatehouse();
  const received = await gatehouse.send(ODD_JSON);
  const [upstream] = gatehouse.provider.exchanges;
  expect(String(upstream.raw)).toBe(ODD_JSON);
  expect(received.bytes).toEqual(upstream.sent);

  const { id, ...exchange } = await gatehouse.last();
  expect(exchange).toMatchObject({ agent: 'claude', status: 200, outcome: 'forwarded', verdicts: [], problem: null });
  expect(Buffer.from(await gatehouse.client.body(id, 'request'))).toEqual(upstream.raw);
  expect(Buffer.from(await gatehouse.client.body(id, 'response'))).toEqual(upstream.sent);
});

test('end-to-end headers keep their case, order, repeats and bytes, both ways', async () => {
  const headers = [
    ['X-Invented-Tomorrow', 'one'],
    ['anthropic-BETA', 'a,b'],
    ['Authorization', 'Bearer dummy'],
    ['x-invented-tomorrow', 'two'],
    ['Set-Cookie', 'a=1'],
    ['Accept-Encoding', 'gzip, br'],
    ['Set-Cookie', 'b=2'],
    ['X-Empty', ''],
    ['X-Latin', 'caf\xe9'],
    ['X-Long', 'x'.repeat(12_000)],
    ['Content-Length', '2'],
  ].flat();
  const body = Buffer.from('{}');
  const gatehouse = await startScripted();
  gatehouse.willReply({
    handle(response) {
      response.sendDate = false;
      response.writeHead(200, headers).end(body);
    },
  });

  const received = await gatehouse.send(body, { headers: ['Host', 'localhost', ...headers] });
  const [upstream] = gatehouse.provider.exchanges;
  expect(withoutFraming(upstream.rawHeaders)).toEqual(headers);
  expect(upstream.headers.host).toBe(new URL(gatehouse.provider.url).host);
  expect(withoutFraming(received.rawHeaders)).toEqual(headers);
});

test('headers that belong to one connection stay on it', async () => {
  const hop = { connection: 'x-hop', 'x-hop': '1', 'proxy-authorization': 'Basic dummy', 'x-kept': '1' };
  const gatehouse = await startScripted();
  gatehouse.willReply(rawReply('{}', hop));
  const received = await gatehouse.send('{}', { headers: hop });
  for (const headers of [gatehouse.provider.exchanges[0].headers, received.headers]) {
    expect(Object.keys(hop).filter((name) => headers[name] === hop[name])).toEqual(['x-kept']);
  }
});

test("the method passes, and the path and query are appended to the provider's URL as they came", async () => {
  const gatehouse = await startScripted();
  gatehouse.willReply(rawReply(''));
  const rows = [
    ['POST', '', '/v1/messages?beta=true', '/v1/messages?beta=true'],
    ['PUT', '/team/a', '/v1/x?b=%2f&a=1&a=2+3&&c', '/team/a/v1/x?b=%2f&a=1&a=2+3&&c'],
    ['DELETE', '/team/', '/v1//a%2Fb:run/', '/team/v1//a%2Fb:run/'],
    ['GET', '', '', '/'],
    ['PATCH', '', '?key=dummy', '/?key=dummy'],
    ['OPTIONS', '/team', '', '/team'],
  ];
  for (const [method, base, rest] of rows) {
    await gatehouse.client.setProvider('gateway', gatehouse.provider.url + base);
    await gatehouse.send(undefined, { method, path: `/claude~run/gateway${rest}` });
  }
  expect(gatehouse.provider.exchanges.map(({ method, url }) => [method, url])).toEqual(
    rows.map(([method, , , url]) => [method, url]),
  );
});

test('any status passes with its text and body, and is neither retried nor followed', async () => {
  const gatehouse = await startScripted();
  const statuses = [201, 204, 304, 307, 400, 401, 429, 500, 529];
  for (const status of statuses) {
    const text = status === 204 || status === 304 ? '' : 'as it was';
    const location = `${gatehouse.provider.url}/elsewhere`;
    gatehouse.willReply({ handle: (response) => response.writeHead(status, 'Quite So', { location }).end(text) });
    expect(await gatehouse.send(prompt('Hi'))).toMatchObject({ status, statusText: 'Quite So', text, complete: true });
  }
  expect(gatehouse.provider.exchanges).toHaveLength(statuses.length);
  expect((await gatehouse.log()).map(({ status }) => status)).toEqual(statuses);
});

test('a reply to HEAD keeps its content-length', async () => {
  const gatehouse = await startScripted();
  gatehouse.willReply(rawReply('', { 'content-length': '42' }));
  const received = await gatehouse.send(undefined, { method: 'HEAD', path: '/claude/anthropic/api/hello' });
  expect(received).toMatchObject({ status: 200, headers: { 'content-length': '42' }, complete: true });
});

test('a chunked request that waits for 100 Continue arrives whole', async () => {
  const gatehouse = await startGatehouse();
  const outgoing = request(`${gatehouse.proxy}/claude/anthropic/v1/messages`, {
    method: 'POST',
    headers: { expect: '100-continue' },
    agent: false,
  });
  await once(outgoing, 'continue');
  for (const byte of Buffer.from(ODD_JSON)) outgoing.write(Buffer.of(byte));
  const [response] = await once(outgoing.end(), 'response');
  expect(await buffer(response)).toEqual(gatehouse.provider.exchanges[0].sent);
  expect(String(gatehouse.provider.exchanges[0].raw)).toBe(ODD_JSON);
});

test('a stream passes as it comes: the head, and then even half an event', async () => {
  const [head, half] = [signal(), signal()];
  const gatehouse = await startScripted();
  gatehouse.willReply({
    text: 'Hi',
    before: {
      start: () => head.promise,
      async text(out) {
        out.raw(': half');
        await half.promise;
        out.raw(' a comment\n\n');
      },
    },
  });
  const received = await gatehouse.send(prompt('Hi'), {
    onData: (soFar) => (soFar.includes(': half') ? half : head).resolve(),
  });
  expect(received.bytes).toEqual(gatehouse.provider.exchanges[0].sent);
});

test('30 MB of images passes an armed plugin, and comes back from the record', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  const image = () => ({ type: 'image', source: { type: 'base64', data: randomBytes(7.5 * MIB).toString('base64') } });
  const body = Buffer.from(JSON.stringify(prompt([image(), image(), image()])));

  expect((await gatehouse.send(body)).status).toBe(200);
  expect(digest(gatehouse.provider.exchanges[0].raw)).toBe(digest(body));
  await expect.poll(() => gatehouse.log()).toMatchObject([{ standing: 'allowed' }]);
  const recorded = await gatehouse.client.body((await gatehouse.last()).id, 'request');
  expect(digest(new Uint8Array(recorded))).toBe(digest(body));
});
