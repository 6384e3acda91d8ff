import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Drafts, parseDraft, recoverDrafts, type Draft } from '../../src-main/record/drafts.ts';
import { bareResponse } from '../../src-main/record/entries.ts';
import { QUICK } from '../outline/properties.ts';
import { scratchFolder } from '../support/gatehouse.ts';

const bytes = fc.uint8Array().map((each) => Buffer.from(each));
const draftOf = (exchange: number, wire = Buffer.from('reply')): Draft => ({
  entry: bareResponse(exchange, 'forwarded'),
  message: { headers: [], wire },
});

function recovered(record: string, owner: string) {
  let found: Draft[] = [];
  recoverDrafts(record, owner, (drafts) => (found = [...drafts.values()]));
  return found;
}

test('a draft comes back whole, or not at all if a crash cut it', async () => {
  const record = scratchFolder();
  const drafts = new Drafts(record);
  const messages = fc.record({
    headers: fc.array(fc.tuple(fc.string(), fc.string({ unit: 'binary' }))),
    wire: bytes,
    decoded: fc.oneof(bytes, fc.constant(null), fc.constant(undefined)),
  });
  await fc.assert(
    fc.property(messages, fc.nat(), (message, cut) => {
      const draft = { entry: bareResponse(1, 'forwarded'), message };
      expect(drafts.put(draft)).toBe(true);
      const stored = readFileSync(join(record, 'drafts', `${drafts.owner}-0`));
      drafts.drop(1);
      expect(parseDraft(stored)).toEqual(draft);
      expect(parseDraft(stored.subarray(0, cut % stored.length))).toBeUndefined();
    }),
    QUICK,
  );
  drafts.close();
  expect(readdirSync(join(record, 'drafts'))).toEqual([]);
});

test("recovery reads the drafts that were not dropped, and removes only an earlier service's files", () => {
  const record = scratchFolder();
  const drafts = new Drafts(record);
  for (const exchange of [1, 2]) drafts.put(draftOf(exchange));
  drafts.drop(1);
  expect(recovered(record, drafts.owner)).toEqual([draftOf(2)]);
  drafts.close();
  expect(recovered(record, 'the next service')).toEqual([draftOf(2)]);
  expect(readdirSync(join(record, 'drafts'))).toEqual([]);
});

test('says so when a draft cannot be kept', () => {
  const record = scratchFolder();
  writeFileSync(join(record, 'drafts'), '');
  expect(new Drafts(record).put(draftOf(1))).toBe(false);
});
