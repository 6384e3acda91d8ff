/** Plugins count code points; strings index UTF-16 units. Past the end gives the end. */
export function offsetAfter(text: string, codePoints: number, from = 0): number {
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
