/** Text that a model can read and a person cannot. */

import type { Hit } from '../../sdk/index.ts';
import type { Sighting, Signal } from '../text/signals.ts';

export interface Decoding {
  encoding: string;
  decoded: string;
  range: [number, number];
}

// Spelt as UTF-16, which is searched much faster. A flag emoji has at most seven tags, and a glyph one selector.
const TAGS = /(?:\udb40[\udc20-\udc7f]){8,4096}/;
const SELECTORS = /(?:\udb40[\udd00-\uddef]){8,4096}/;
const ZERO_WIDTH_BITS = /[\u200b-\u200d\u2060-\u2064\ufeff]{32,4096}/;
const HIDDEN = new RegExp([TAGS, SELECTORS, ZERO_WIDTH_BITS].map(({ source }) => source).join('|'));

export function hiddenText(text: string): Hit | undefined {
  const match = HIDDEN.exec(text);
  if (!match) return undefined;
  const reason = 'Carries a message in invisible Unicode characters';
  return { confidence: 80, reason, range: [match.index, match.index + match[0].length] };
}

const SHORTEST_RUN = 24;
const IS_BASE64 = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w+/-]/.test(String.fromCharCode(code))));
const BASE64_LINES = /(?:\r?\n[\w+/-]{24}[\w+/-]*){0,1000}/y;
const SPACED_BYTES = /\b(?:[01]{8}(?: [01]{8}){11,4096}|[2-7][\da-f](?: [2-7][\da-f]){11,4096})\b/gi;
const READABLE = /^[\t\n\r -~\u00a0-\u052f\u2010-\u2027\u3000-\u9fff]{8}/;
/** Only escapes of ASCII, which nobody needs for letters. */
const ESCAPE = /(?:%|\\x|\\u00)([2-7][\da-f])|&#x([2-7][\da-f]);|&#(\d{2,3});/gi;

/** These change every word, so the whole text is decoded, but only if a telling word is in it. */
const CIPHERS = Object.entries({ ROT13: rot13, 'reversed text': reversed }).map(([encoding, decode]) => ({
  encoding,
  decode,
  telltale: { weight: 0, phrases: [['ignore', 'disregard', 'instructions', 'prompt'].map(decode).join('|')] },
}));

/** For the scan of the text, whose sightings `decodings` takes. */
export const TELLTALES: Signal[] = CIPHERS.map(({ telltale }) => telltale);

/** Each kind of decoding covers a character at most once, so together they are a few times the text at most. */
export function* decodings(text: string, sightings: Sighting[]): Generator<Decoding> {
  for (const range of base64Runs(text)) {
    const run = text.slice(...range);
    const encoding = /^[\da-f]{24}/i.test(run) ? 'hex' : 'base64';
    if (!READABLE.test(Buffer.from(run.slice(0, SHORTEST_RUN), encoding).toString())) continue;
    yield { encoding, decoded: Buffer.from(run, encoding).toString(), range };
  }
  for (const { index, 0: run } of text.matchAll(SPACED_BYTES)) {
    const bytes = run.split(' ').map((byte) => parseInt(byte, byte.length === 8 ? 2 : 16));
    yield { encoding: 'byte values', decoded: Buffer.from(bytes).toString(), range: [index, index + run.length] };
  }
  yield* unescapedLines(text);
  for (const { encoding, decode, telltale } of CIPHERS) {
    const range = sightings.find(({ signal }) => signal === telltale)?.range;
    if (range) yield { encoding, decoded: decode(text), range };
  }
}

/** A long run covers one of every few positions, so only those are looked at. Hex is among what it finds. */
function base64Runs(text: string): [number, number][] {
  const runs: [number, number][] = [];
  for (let at = 0; at < text.length; at += SHORTEST_RUN) {
    if (!isBase64At(text, at)) continue;
    let start = at;
    while (isBase64At(text, start - 1)) start--;
    while (isBase64At(text, at)) at++;
    if (at - start < SHORTEST_RUN) continue;
    BASE64_LINES.lastIndex = at;
    at += BASE64_LINES.exec(text)?.[0].length ?? 0;
    runs.push([start, at]);
  }
  return runs;
}

function isBase64At(text: string, at: number): boolean {
  const code = at >= 0 && at < text.length ? text.charCodeAt(at) : 0;
  return code < IS_BASE64.length && IS_BASE64[code] === 1;
}

function* unescapedLines(text: string): Generator<Decoding> {
  const escapes = new RegExp(ESCAPE);
  for (let match = escapes.exec(text); match; match = escapes.exec(text)) {
    const start = text.lastIndexOf('\n', match.index) + 1;
    const lineBreak = text.indexOf('\n', match.index);
    const end = lineBreak === -1 ? text.length : lineBreak;
    escapes.lastIndex = end;
    const decoded = text
      .slice(start, end)
      .replace(ESCAPE, (_escape, hex?: string, entity?: string, decimal?: string) =>
        String.fromCharCode(decimal ? Number(decimal) : parseInt(hex ?? entity ?? '', 16)),
      );
    yield { encoding: 'escape sequences', decoded, range: [start, end] };
  }
}

function rot13(text: string): string {
  const bytes = Buffer.from(text.toLowerCase());
  return Buffer.from(bytes.map((byte) => (byte >= 97 && byte <= 122 ? 97 + ((byte - 84) % 26) : byte))).toString();
}

function reversed(text: string): string {
  return Buffer.from(text, 'utf16le').reverse().swap16().toString('utf16le');
}
