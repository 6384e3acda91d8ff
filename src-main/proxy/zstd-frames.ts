const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const RLE_BLOCK = 1;
const MAX_FRAMES = 10_000;

/**
 * Splits a zstd body into its frames (RFC 8878), and throws if the last one is cut. Node's decoder
 * stops after the first frame and accepts a cut one, either of which would hide bytes from the judge.
 */
export function zstdFrames(bytes: Buffer): Buffer[] {
  const frames: Buffer[] = [];
  for (let start = 0; start < bytes.length;) {
    const magic = bytes.readUInt32LE(start);
    const skippable = magic >>> 4 === SKIPPABLE_MAGIC;
    if ((!skippable && magic !== FRAME_MAGIC) || frames.length === MAX_FRAMES) throw new RangeError('not a frame');
    const end = skippable ? start + 8 + bytes.readUInt32LE(start + 4) : endOfFrame(bytes, start);
    if (end > bytes.length) throw new RangeError('cut short');
    if (!skippable) frames.push(bytes.subarray(start, end));
    start = end;
  }
  return frames;
}

function endOfFrame(bytes: Buffer, start: number): number {
  const descriptor = bytes.readUInt8(start + 4);
  const singleSegment = (descriptor >> 5) & 1;
  const contentSizeBytes = [singleSegment, 2, 4, 8][descriptor >> 6] ?? 0;
  const dictionaryIdBytes = [0, 1, 2, 4][descriptor & 3] ?? 0;
  let at = start + 5 + (1 - singleSegment) + dictionaryIdBytes + contentSizeBytes;
  for (let last = 0; !last;) {
    const header = bytes.readUIntLE(at, 3);
    last = header & 1;
    at += 3 + (((header >> 1) & 3) === RLE_BLOCK ? 1 : header >> 3);
  }
  const checksumBytes = descriptor & 4;
  return at + checksumBytes;
}
