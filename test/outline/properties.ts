import * as fc from 'fast-check';
import { Unreadable } from '../../src-main/outline/json.ts';
import { fuzzing } from '../faults/seed.ts';

/** Seeded, so that a failure repeats. */
export const QUICK = fuzzing(300);

export const UNREADABLE = Symbol('unreadable');

/** Any other error fails the test. */
export function attempt<Result>(read: () => Result): Result | typeof UNREADABLE {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return UNREADABLE;
    throw error;
  }
}

/** Text made of what trips scanners up. */
export const awkwardText = fc.string({
  unit: fc.constantFrom('a', ' ', '"', '\\', ',', ':', '[', ']', '{', '}', '\n', '\r', 'é', '語', '🙂', '\u2028'),
});

/** As it is after a trip over the wire, which has no -0. */
export const awkwardJson = fc
  .oneof(fc.jsonValue({ maxDepth: 2 }), awkwardText, fc.dictionary(awkwardText, fc.array(awkwardText), { maxKeys: 3 }))
  .map((value) => JSON.parse(JSON.stringify(value)));

const insertion = fc.oneof(
  fc.constantFrom('', ...'"\\,:[]{} \n0e'.split(''), '\ufeff').map((text) => Buffer.from(text)),
  fc.uint8Array({ maxLength: 2 }),
);

/** A few small edits to some bytes. */
export const damage = fc
  .array(fc.tuple(fc.noBias(fc.nat()), fc.nat(2), insertion), { minLength: 1, maxLength: 3 })
  .map((edits) => (original: Buffer) => {
    let bytes = original;
    for (const [place, removed, inserted] of edits) {
      const at = place % (bytes.length + 1);
      bytes = Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + removed)]);
    }
    return bytes;
  });

export const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
