import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { decodeIds, encodeIds } from '../../src-main/record/chunk-format.ts';
import { targetWithoutCredentials } from '../../src-main/record/credentials.ts';
import { cutByContent } from '../../src-main/record/cuts.ts';
import { openForWriting } from '../../src-main/record/database.ts';
import { MessageReader } from '../../src-main/record/message-reader.ts';
import { MessageWriter } from '../../src-main/record/message-writer.ts';
import { prompt, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { everythingStored, filesIn } from './files.ts';

/** Seeded bytes that do not compress, so that only deduplication can save on them. */
const noise = (seed: string, bytes: number) => createHash('shake256', { outputLength: bytes }).update(seed).digest();
const noiseText = (seed: string, length: number) => noise(seed, length).toString('base64').slice(0, length);

function messageStore() {
  const db = openForWriting(scratchFolder());
  onTestFinished(() => void db.close());
  const writer = new MessageWriter(db);
  const reader = new MessageReader(db);
  return {
    roundTrip(body: Buffer) {
      const { message, chunks } = writer.write({ headers: [['a', 'b']], wire: body });
      return reader.read(message, chunks);
    },
    storedBytes: () => Number(db.prepare('SELECT total(length(data)) FROM chunks').pluck().get()),
  };
}

test('a list of chunks comes back as it went in, and a long history of like turns packs to little', async () => {
  const encoded = (ids: number[]) => encodeIds(ids.map((id) => ({ id })));
  const anyId = fc.oneof(fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 2 ** 30 - 1 }));
  await fc.assert(
    fc.property(fc.array(anyId, { maxLength: 120 }), (ids) => {
      expect(decodeIds(encoded(ids))).toEqual(ids);
    }),
    { seed: 1 },
  );
  const turns = Array.from({ length: 500 }, (_, turn) => [10 + 5 * turn, 11 + 5 * turn, 7]);
  expect(encoded(turns.flat()).length).toBeLessThan(60);
});

test('any bytes come back as they went in', async () => {
  const store = messageStore();
  const element = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.string({ minLength: 500, maxLength: 600 }),
    fc.constantFrom(1, 12, 'a'),
  );
  const json = fc
    .tuple(fc.dictionary(fc.constantFrom('messages', 'tools', '"'), fc.array(element)), fc.constantFrom(0, 1))
    .map(([value, indent]) => Buffer.from(JSON.stringify(value, null, indent)));
  const damaged = fc
    .tuple(json, fc.nat(), fc.constantFrom('', '"', '\\', ',', ']', '}', '\xff'))
    .map(([bytes, at, insert]) => {
      const cut = at % bytes.length;
      return Buffer.concat([bytes.subarray(0, cut), Buffer.from(insert, 'latin1'), bytes.subarray(cut + 1)]);
    });
  const bytes = fc.uint8Array({ maxLength: 300 }).map((each) => Buffer.from(each));
  await fc.assert(
    fc.property(fc.oneof(json, damaged, bytes), (body) => {
      expect(store.roundTrip(body)?.body.equals(body)).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.for([
  [
    'a new message lands mid-body',
    (texts: string[]) => ({ messages: texts.map((content) => ({ content })), tools: [1] }),
  ],
  [
    'the cache marker moves',
    (texts: string[]) => ({
      messages: texts.map((text, at) => ({ content: at === texts.length - 1 ? [{ text, cache_control: {} }] : text })),
    }),
  ],
  ['old messages drop out', (texts: string[]) => ({ request: { contents: texts.slice(-20) } })],
] as const)('repeated text is stored once when %s', ([, bodyOf]) => {
  const store = messageStore();
  const texts = Array.from({ length: 50 }, (_, turn) => noiseText(`turn ${turn}`, 4000));
  for (let turn = 1; turn <= texts.length; turn++)
    store.roundTrip(Buffer.from(JSON.stringify(bodyOf(texts.slice(0, turn)))));
  // Base64 packs to three quarters.
  expect(store.storedBytes()).toBeLessThan(50 * 4000 * 0.8);
});

test('an insertion into a body with no structure moves few cuts', () => {
  const before = noise('body', 1_000_000);
  const after = Buffer.concat([before.subarray(0, 300_000), Buffer.from('new'), before.subarray(300_000)]);
  const known = new Set(cutByContent(before).map((chunk) => chunk.toString('hex')));
  const chunks = cutByContent(after);
  expect(Buffer.concat(chunks).equals(after)).toBe(true);
  expect(chunks.length).toBeGreaterThan(20);
  expect(chunks.filter((chunk) => !known.has(chunk.toString('hex'))).length).toBeLessThanOrEqual(2);
});

test('a long session costs a fiftieth of its bytes, and comes back whole after a restart', async () => {
  const gatehouse = await startGatehouse();
  const messages: object[] = [];
  for (let turn = 0; turn < 120; turn++) {
    messages.push({ role: 'user', content: `${noiseText(`line ${turn}`, 100)}\n`.repeat(50) });
    await gatehouse.send(prompt('', { messages, system: 'Be brief.' }));
  }
  await gatehouse.restart();

  const { exchanges } = gatehouse.provider;
  for (const [index, { id }] of (await gatehouse.log()).entries()) {
    expect(exchanges[index]?.raw.equals(Buffer.from(await gatehouse.client.body(id, 'request')))).toBe(true);
  }
  const stored = Buffer.concat(filesIn(join(gatehouse.home, 'record'))).length;
  expect(exchanges).toHaveLength(120);
  expect(stored * 50).toBeLessThan(exchanges.reduce((sum, { raw }) => sum + raw.length, 0));
});

test('a compressed body comes back decoded, beside the digest of its wire bytes', async () => {
  const gatehouse = await startGatehouse();
  const plain = JSON.stringify(prompt('Hello'));
  const wire = gzipSync(plain);
  await gatehouse.send(wire, { headers: { 'content-encoding': 'gzip' } });
  const { id } = await gatehouse.last();
  expect(Buffer.from(await gatehouse.client.body(id, 'request')).toString()).toBe(plain);
  const wireDigest = `sha256:${createHash('sha256').update(wire).digest('hex')}`;
  expect((await gatehouse.client.exchange(id)).request).toMatchObject({ size: plain.length, wireDigest });
});

test('no part of a credential is written, under any name, whatever becomes of the request', async () => {
  const secret = 'sk-Zq9XvTw4LmNp';
  const gatehouse = await startGatehouse({
    script: () => ({
      text: 'done',
      headers: { 'set-cookie': `id=${secret}`, 'x-echo': secret, 'request-id': 'req_1' },
    }),
  });
  const headers = Object.fromEntries(
    ['authorization', 'x-api-key', 'X-Goog-Api-Key', 'cookie', 'proxy-authorization', 'x-invented-tomorrow'].map(
      (name) => [name, secret],
    ),
  );
  const query = `?beta=true&key=${secret}&${secret}&a.b=${secret}`;
  for (const path of [
    '/claude/anthropic/v1/messages',
    '/claude/anthropic/v1/unknown',
    '/claude/nowhere/v1/messages',
    '/NO',
  ]) {
    await gatehouse.send(prompt('A harmless needle'), { path: path + query, headers });
  }

  const [first] = await gatehouse.log();
  const detail = await gatehouse.client.exchange(first.id);
  expect(detail.path).toBe('/v1/messages?beta=true&key=[withheld]&[withheld]&a.b=[withheld]');
  expect(detail.request.headers).toContainEqual(['x-api-key', '[withheld]']);
  expect(detail.response?.headers).toContainEqual(['request-id', 'req_1']);
  expect(gatehouse.provider.exchanges[0]?.headers['x-api-key']).toBe(secret);

  await gatehouse.kill('SIGKILL');
  const stored = everythingStored(gatehouse.home) + gatehouse.stderr();
  expect(stored).toContain('A harmless needle');
  for (const part of [secret.slice(0, 8), secret.slice(-8)]) expect(stored).not.toContain(part);
});

test.for([
  ['/v1/models', '/v1/models'],
  ['/v1/x?alt=sse&token=c2VjcmV0', '/v1/x?alt=sse&token=[withheld]'],
  ['/v1/x?c2VjcmV0==', '/v1/x?[withheld]'],
  ['/v1/x?beta=true;key=secret', '/v1/x?beta=[withheld]'],
  ['http://user:secret@localhost/v1', 'http://[withheld]@localhost/v1'],
] as const)('the target %s is recorded as %s', ([target, recorded]) => {
  expect(targetWithoutCredentials(target)).toBe(recorded);
});
