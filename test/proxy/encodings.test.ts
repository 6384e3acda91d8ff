import { createHash } from 'node:crypto';
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { prompt } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { errorOf, MIB, rawReply, startScripted } from './support.ts';

const ENCODERS: Record<string, (bytes: Buffer) => Buffer> = {
  gzip: gzipSync,
  deflate: deflateSync,
  br: brotliCompressSync,
  zstd: zstdCompressSync,
  identity: (bytes) => bytes,
  'GZIP, br': (bytes) => brotliCompressSync(gzipSync(bytes)),
};
const REQUEST = Buffer.from(JSON.stringify(prompt(FORBIDDEN)));
const REPLY = Buffer.from(JSON.stringify({ content: [{ type: 'text', text: FORBIDDEN }] }));

test('each encoding is forwarded as it came, and judged and recorded decoded', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse);
  for (const [coding, encode] of Object.entries(ENCODERS)) {
    const headers = { 'content-encoding': coding };
    gatehouse.willReply(rawReply(encode(REPLY), headers));
    expect(await gatehouse.send(encode(REQUEST), { headers })).toMatchObject({ headers, bytes: encode(REPLY) });
    expect(gatehouse.provider.exchanges.at(-1)).toMatchObject({ headers, raw: encode(REQUEST) });

    const { id, verdicts } = await gatehouse.last();
    expect({ coding, verdicts }).toMatchObject({ coding, verdicts: [{ decision: 'block' }, { decision: 'block' }] });
    expect(Buffer.from(await gatehouse.client.body(id, 'request'))).toEqual(REQUEST);
    expect(Buffer.from(await gatehouse.client.body(id, 'response'))).toEqual(REPLY);
    const wireDigest = `sha256:${createHash('sha256').update(encode(REQUEST)).digest('hex')}`;
    expect((await gatehouse.client.exchange(id)).request.wireDigest).toBe(wireDigest);
  }
});

test("a provider's compressed error is recorded as text", async () => {
  const gatehouse = await startScripted();
  gatehouse.willReply(rawReply(gzipSync('Slow down'), { 'content-encoding': 'gzip' }, 429));
  expect(await gatehouse.send(REQUEST)).toMatchObject({ status: 429, bytes: gzipSync('Slow down') });
  expect(String(Buffer.from(await gatehouse.client.body((await gatehouse.last()).id, 'response')))).toBe('Slow down');
});

// The other side may decode what follows the first frame, so it must not pass unseen.
test.for(['gzip', 'deflate', 'br', 'zstd'])(
  'a second %s frame is judged, or the body is unreadable',
  async (coding) => {
    const gatehouse = await startScripted();
    gatehouse.willReply(rawReply(''));
    await pinProbe(gatehouse, { armed: true });
    const body = Buffer.concat(['harmless ', FORBIDDEN].map((text) => ENCODERS[coding](Buffer.from(text))));
    const received = await gatehouse.send(body, {
      path: '/claude/anthropic/v9/tomorrow',
      headers: { 'content-encoding': coding },
    });
    expect(received.status).toBe(400);
    expect(gatehouse.provider.exchanges).toEqual([]);
  },
);

test('a body that is cut within its compression is unreadable, in each encoding', async () => {
  const gatehouse = await startScripted();
  gatehouse.willReply(rawReply(''));
  await pinProbe(gatehouse);
  for (const coding of ['gzip', 'deflate', 'br', 'zstd']) {
    const body = ENCODERS[coding](Buffer.from('harmless words')).subarray(0, -3);
    await gatehouse.send(body, { path: '/claude/anthropic/v9/tomorrow', headers: { 'content-encoding': coding } });
    expect([coding, (await gatehouse.last()).standing]).toEqual([coding, 'unjudged']);
  }
});

test('a body that decodes to over 256 MB is an error, and the record keeps its wire bytes', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, { armed: true });
  const member = gzipSync(Buffer.alloc(MIB, ' '));
  const body = Buffer.concat([gzipSync('{"messages":[]}'), ...Array.from({ length: 256 }, () => member)]);

  const received = await gatehouse.send(body, { headers: { 'content-encoding': 'gzip' } });
  expect(errorOf(received).message).toContain('over 256 MB');
  expect(gatehouse.provider.exchanges).toEqual([]);
  const { id, standing } = await gatehouse.last();
  expect(standing).toBe('unjudged');
  expect(body.equals(Buffer.from(await gatehouse.client.body(id, 'request')))).toBe(true);
});

test('a small body that holds more values than memory does is an error, and the service stays up', async () => {
  const gatehouse = await startScripted({ env: { NODE_OPTIONS: '--max-old-space-size=256' } });
  await pinProbe(gatehouse, { armed: true });
  const body = gzipSync(`{"messages":[],"padding":[${'{},'.repeat(8_000_000)}0]}`, { level: 1 });
  expect(errorOf(await gatehouse.send(body, { headers: { 'content-encoding': 'gzip' } })).message).toContain(
    'too many',
  );
  expect((await gatehouse.send(prompt('Hi'))).status).toBe(200);
});
