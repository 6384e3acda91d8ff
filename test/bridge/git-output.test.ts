import { Readable } from 'node:stream';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ByteReader } from '../../src-main/bridge/byte-reader.ts';
import { parseBlob, parseChanges, parseUpdates } from '../../src-main/bridge/git-output.ts';

const SEEDED = { seed: 7447, numRuns: 200 };
const ZEROS = '0'.repeat(40);

const id = fc.oneof(fc.stringMatching(/^[1-9a-f][0-9a-f]{39}$/), fc.stringMatching(/^[1-9a-f][0-9a-f]{63}$/));
const lookalike = id.chain((each) => fc.constantFrom(each, `:100644 100644 ${each} ${each} M`, `\n${each} blob 3\n`));
const bytes = (min: number) =>
  fc
    .oneof(fc.array(fc.integer({ min, max: 255 }), { minLength: min }), lookalike)
    .map((each) => Buffer.from(each as string));
const chunkSize = fc.integer({ min: 1, max: 200 });

function chunked(parts: (string | Buffer)[], size: number, dropLast = 0) {
  const all = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const kept = all.subarray(0, all.length - dropLast);
  return Readable.from(
    Array.from({ length: Math.ceil(kept.length / size) }, (_, at) => kept.subarray(at * size, (at + 1) * size)),
  );
}

const changesIn = (output: Readable) => Readable.from(parseChanges(output)).toArray();

test('changes are read back whatever the names, the number of parents and the chunks', async () => {
  const change = fc.record({ path: bytes(1), id, mode: fc.constantFrom('100644', '120000', '160000', '000000') });
  const commits = fc.array(
    fc.record({ commit: id, parents: fc.integer({ min: 1, max: 4 }), changes: fc.array(change) }),
    { maxLength: 4 },
  );
  await fc.assert(
    fc.property(commits, chunkSize, async (log, size) => {
      const output = log.flatMap(({ commit, parents, changes }) => [
        `${commit}\0`,
        ...changes.flatMap(({ path, id, mode }) => [
          `${':'.repeat(parents)}${'100755 '.repeat(parents)}${mode} ${`${commit} `.repeat(parents)}`,
          `${mode === '000000' ? ZEROS : id} ${'M'.repeat(parents)}\0`,
          path,
          '\0',
        ]),
      ]);
      const expected = log.flatMap(({ commit, changes }) =>
        changes
          .filter(({ mode }) => mode !== '000000')
          .map(({ path, id, mode }) => ({ commit, path, id, isSubmodule: mode === '160000' })),
      );
      expect(await changesIn(chunked(output, size))).toEqual(expected);
    }),
    SEEDED,
  );
});

test('blobs are read back whatever they hold, and one that is cut short is an error', async () => {
  await fc.assert(
    fc.property(
      fc.array(bytes(0), { minLength: 1 }),
      chunkSize,
      fc.integer({ min: 1, max: 40 }),
      async (blobs, size, cut) => {
        const output = blobs.flatMap((blob) => [`${'a'.repeat(40)} blob ${blob.length}\n`, blob, '\n']);
        const readAll = async (reader: ByteReader) => {
          const contents = [];
          while (!(await reader.atEnd())) contents.push(await parseBlob(reader));
          return contents;
        };
        expect(await readAll(new ByteReader(chunked(output, size)))).toEqual(blobs.map(String));
        await expect(readAll(new ByteReader(chunked(output, size, cut)))).rejects.toThrow('cut short');
      },
    ),
    SEEDED,
  );
});

test('ref updates are read back, whatever the user typed for the local side', async () => {
  const side = fc.option(id, { nil: undefined });
  const update = fc.record({ ref: fc.stringMatching(/^refs\/[!-~é]+$/), from: side, to: side });
  await fc.assert(
    fc.property(fc.array(update), fc.string(), async (updates, typed) => {
      const received = updates.map(({ ref, from = ZEROS, to = ZEROS }) => `${from} ${to} ${ref}\n`);
      const sent = updates.map(({ ref, from = ZEROS, to = ZEROS }) => `${typed} ${to} ${ref} ${from}\n`);
      expect(parseUpdates('pre-receive', received.join(''))).toEqual(updates);
      expect(parseUpdates('pre-push', sent.join(''))).toEqual(updates);
    }),
    SEEDED,
  );
});

test('what is not understood is an error, and is never skipped', async () => {
  expect(() => parseUpdates('pre-receive', 'something else\n')).toThrow('cannot be used');
  await expect(changesIn(chunked(['something else\0'], 5))).rejects.toThrow('cannot be used');
});
