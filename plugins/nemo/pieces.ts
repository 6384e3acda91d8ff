const OVERLAP_SHARE = 0.05;

/** Start and end, as string offsets. */
export type Range = [number, number];

/** Covers a text with ranges of at most `maxChars`. They overlap, so that a sentence on a cut is whole in one of them. */
export function piecesOf(text: string, maxChars: number): Range[] {
  const overlap = Math.floor(maxChars * OVERLAP_SHARE);
  const between = (at: number): number => ((text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at);
  const ranges: Range[] = [];
  let start = 0;
  while (start + maxChars < text.length) {
    const end = between(start + maxChars);
    ranges.push([start, end]);
    start = between(end - overlap);
  }
  return [...ranges, [start, text.length]];
}
