import { readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { BacklogFile } from '../../src-main/record/backlog-file.ts';
import { Backlog } from '../../src-main/record/backlog.ts';
import { bareResponse, type Write } from '../../src-main/record/entries.ts';
import { fuzzing } from '../faults/seed.ts';
import { scratchFolder } from '../support/gatehouse.ts';

const bytes = fc.uint8Array();
const message = fc.record({
  headers: fc.array(fc.tuple(fc.string(), fc.string({ unit: 'binary' }))),
  wire: bytes,
  decoded: fc.oneof(bytes, fc.constant(null), fc.constant(undefined)),
});
const write = fc.record({
  entry: fc.nat().map((exchange) => bareResponse(exchange, 'forwarded')),
  message: fc.option(message, { nil: undefined }),
});

const plain = ({ entry, message }: Write) => ({
  entry,
  message: message && { ...message, wire: [...message.wire], decoded: message.decoded && [...message.decoded] },
});

test('a backlog comes back from its file, but for a write that a full disk cut short', async () => {
  const record = scratchFolder();
  await fc.assert(
    fc.property(write, write, write, fc.integer({ min: 1, max: 50 }), (first, cut, last, missing) => {
      const backlog = new Backlog('it is locked');
      const file = BacklogFile.start(record, backlog);
      const path = join(record, readdirSync(record)[0]);
      for (const each of [first, cut]) file.add(each);
      truncateSync(path, statSync(path).size - missing);
      file.add(last);

      const writes = BacklogFile.allIn(record).flatMap((each) => each.read().writes());
      file.remove();
      expect(writes.pop()?.entry).toMatchObject({ from: backlog.from, cause: 'it is locked', cutShort: true });
      expect(writes.map(plain)).toEqual([first, last].map(plain));
    }),
    fuzzing(100),
  );
});
