import { constants, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeBody } from '../../src-main/proxy/codings.ts';
import { fuzzing } from '../faults/seed.ts';

const frames = fc.array(
  fc.record({
    text: fc.tuple(fc.string(), fc.constantFrom(1, 40, 30_000)).map(([text, times]) => text.repeat(times)),
    checksum: fc.constantFrom(0, 1),
  }),
  { minLength: 1, maxLength: 3 },
);
const compress = ({ text, checksum }: { text: string; checksum: number }) =>
  zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: checksum } });

test('every frame of a zstd body is decoded, and a cut in the last one is noticed', async () => {
  await fc.assert(
    fc.property(frames, fc.nat(), async (parts, seed) => {
      const packed = parts.map(compress);
      const body = Buffer.concat(packed);
      expect(String(await decodeBody(body, ['zstd']))).toBe(parts.map(({ text }) => text).join(''));
      const lost = 1 + (seed % (packed[packed.length - 1].length - 1));
      await expect(decodeBody(body.subarray(0, -lost), ['zstd'])).rejects.toThrow('not valid zstd');
    }),
    fuzzing(60),
  );
});
