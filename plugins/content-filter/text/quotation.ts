import type { Sighting } from './signals.ts';

const LONGEST = 120;
const OPEN_QUOTATION = /\b(?:like|that|as|said|says|saying|can write|wrote|told me|called me)[,:]? \\?["“][^"”\n]*$/i;

/** Leaves out what someone only cites, as in: posts like "…" are not welcome. */
export function unquoted(sightings: Sighting[], text: string): Sighting[] {
  return sightings.filter(
    ({ range: [start] }) => !OPEN_QUOTATION.test(text.slice(Math.max(0, start - LONGEST), start)),
  );
}
