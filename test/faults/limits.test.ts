// Each ceiling of docs/limits.md that needs much memory to reach, on a service with a capped heap.
import { once } from 'node:events';
import { request, type IncomingMessage, type ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { brotliCompressSync, constants, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test, type TestContext } from 'vitest';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import type { Script } from '../support/mock-provider.ts';
import { LINUX, peakMegabytes } from './leaks.ts';
import { LONG, SLOW } from './seed.ts';
import { writeUnruly } from './trial.ts';

const MB = 2 ** 20;
/** A service that passes the first dies. Buffers lie outside the heap, so the peak of the whole is measured too. */
const CAP_MB = { heap: 512, peak: LONG ? 2048 : 1024 };

async function startCapped(script?: Script) {
  const gatehouse = await startGatehouse({
    env: { NODE_OPTIONS: `--max-old-space-size=${CAP_MB.heap}` },
    ...(script && { script }),
  });
  await gatehouse.client.pin({ source: writeUnruly() });
  await gatehouse.client.arm();
  return gatehouse;
}

async function expectUnharmed(gatehouse: Gatehouse, { annotate }: TestContext) {
  await expect.poll(gatehouse.client.status, { timeout: 60_000 }).toMatchObject({ inFlight: 0, recordProblem: null });
  expect(await gatehouse.send(prompt('forbidden-fruit'))).toMatchObject({ status: 400 });
  await annotate(`Peak: ${peakMegabytes(gatehouse)} MB`);
  expect(peakMegabytes(gatehouse)).toBeLessThan(CAP_MB.peak);
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true, gaps: [] });
}

const streamOf = (megabytes: number) => (response: ServerResponse) => {
  const comment = Buffer.from(`:${'x'.repeat(MB - 3)}\n\n`);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  Readable.from(Array(megabytes).fill(comment)).pipe(response);
};

test.runIf(LINUX)('twelve decompression bombs at once, in each encoding, both ways', SLOW, async (context) => {
  const spaces = Buffer.alloc(257 * MB, ' ');
  const bombs = Object.entries({
    gzip: gzipSync(spaces, { level: 1 }),
    deflate: deflateSync(spaces, { level: 1 }),
    br: brotliCompressSync(spaces, { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } }),
    zstd: zstdCompressSync(spaces),
  });
  const gatehouse = await startCapped(({ body }) => {
    const [coding, bomb] = bombs[Number(body.messages[0].content)];
    return { handle: (response) => response.writeHead(200, { 'content-encoding': coding }).end(bomb) };
  });
  const answers = await Promise.all(
    bombs.flatMap(([coding, bomb], at) => [
      ...[1, 2].map(() => gatehouse.send(bomb, { headers: { 'content-encoding': coding } })),
      gatehouse.send(prompt(String(at))),
    ]),
  );
  for (const answer of answers) expect(answer).toMatchObject({ status: 400, text: expect.stringContaining('decoded') });
  await expectUnharmed(gatehouse, context);
});

test.runIf(LINUX)('JSON past each of its ceilings, and headers past theirs', SLOW, async (context) => {
  const gatehouse = await startCapped();
  const message = (content: string) => `{"messages":[{"role":"user","content":${content}}]}`;
  const text = '{"type":"text","text":""}';
  const bodies = {
    'nested over': message('['.repeat(501) + ']'.repeat(501)),
    'too many values': `{"metadata":[${'0,'.repeat(4_000_000)}0],"messages":[]}`,
    'too many entries': `{"messages":[${'{"role":"user","content":""},'.repeat(100_000)}{}]}`,
    'too many': message(`[${`${text},`.repeat(200_000)}${text}]`),
  };
  for (const [cause, body] of Object.entries(bodies))
    expect(await gatehouse.send(body)).toMatchObject({ status: 400, text: expect.stringContaining(cause) });
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect(await gatehouse.send(prompt('Hi'), { headers: { big: 'x'.repeat(129 * 1024) } })).toMatchObject({
    status: 431,
  });
  await expectUnharmed(gatehouse, context);
});

test.runIf(LINUX)('a reply with no end, to a client that does not read, is broken off', SLOW, async (context) => {
  const gatehouse = await startCapped(() => ({ handle: streamOf(100_000) }));
  await gatehouse.client.disarm({ stages: ['model.response'] });
  for (let round = 0; round < (LONG ? 20 : 1); round++) {
    const deaf = request(`${gatehouse.proxy}/deaf/anthropic/v1/messages`, { method: 'POST', agent: false });
    const [response] = (await once(deaf.end(JSON.stringify(prompt('Go on'))), 'response')) as [IncomingMessage];
    await expect.poll(gatehouse.client.status, { timeout: 60_000 }).toMatchObject({ inFlight: 0 });
    expect(await gatehouse.last()).toMatchObject({ outcome: 'failed', problem: expect.stringContaining('128 MB') });
    response.on('error', () => {}).destroy();
  }
  await expectUnharmed(gatehouse, context);
});

test.runIf(LINUX)('a request past the ceiling on the wire, and the largest that are read', SLOW, async (context) => {
  const gatehouse = await startCapped();
  const sized = (megabytes: number) => Buffer.from(JSON.stringify(prompt('x'.repeat(megabytes * MB))));
  const chunked = { headers: { 'transfer-encoding': 'chunked' } };
  await gatehouse.send(Buffer.alloc(129 * MB), chunked).catch(() => 'refused while it was still being sent');
  expect(await gatehouse.last()).toMatchObject({ status: 413 });

  const tooMuchForThePlugin = { status: 400, text: expect.stringContaining('maxExchangeBytes') };
  expect(await gatehouse.send(sized(LONG ? 127 : 40))).toMatchObject(tooMuchForThePlugin);
  const packed = zstdCompressSync(sized(LONG ? 255 : 40));
  expect(await gatehouse.send(packed, { headers: { 'content-encoding': 'zstd' } })).toMatchObject(tooMuchForThePlugin);
  await expectUnharmed(gatehouse, context);
});
