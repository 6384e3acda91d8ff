/** Plugins count code points; strings index UTF-16 units. Past the end gives the end. */
export function offsetAfter(text: string, codePoints: number, from = 0): number {
  // With no surrogate in the way, which a pattern finds out far sooner than a loop, the two counts agree.
  const end = Math.min(text.length, from + Math.max(0, codePoints));
  if (!/[\ud800-\udbff]/.test(text.slice(from, end))) return end;
  let offset = from;
  for (let left = codePoints; left > 0 && offset < text.length; left--) {
    offset += isAstralAt(text, offset) ? 2 : 1;
  }
  return offset;
}

/** Like `slice`, but neither end splits a surrogate pair. Adjacent slices still join up. */
export function sliceWhole(text: string, start: number, end: number): string {
  const settle = (offset: number): number => Math.max(0, isAstralAt(text, offset - 1) ? offset - 1 : offset);
  return text.slice(settle(start), settle(end));
}

function isAstralAt(text: string, offset: number): boolean {
  return (text.codePointAt(offset) ?? 0) > 0xffff;
}
