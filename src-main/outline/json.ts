import canonicalize from 'canonicalize';

export * from '../contract/json-values.ts';

export const MAX_DEPTH = 500;
/** A parsed value takes some 60 bytes for as few as two of text, and running out of memory cannot be caught. */
const MAX_VALUES = 4_000_000;

/** A body that cannot be judged. The message completes "It cannot be read: …", and quotes none of it. */
export class Unreadable extends Error {}

// In words, because agents retry on the digits, and so a stop message would have to withhold them.
export const tooDeep = (): Unreadable => new Unreadable('it is nested over five hundred deep');
export const notJson = (): Unreadable => new Unreadable('it is not valid JSON');

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function decodeText(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    throw new Unreadable('it is not valid UTF-8');
  }
}

/** `undefined` when the text is not JSON. */
export function tryParseJson(text: string): unknown {
  if (text.length > MAX_VALUES && /^\s*[[{]/.test(text) && holdsMoreThan(MAX_VALUES, text)) {
    throw new Unreadable('it has too many values');
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (text.length > 2 * MAX_DEPTH && nestsDeeperThan(MAX_DEPTH, value)) throw tooDeep();
  return value;
}

export function parseJson(text: string): unknown {
  const value = tryParseJson(text);
  if (value === undefined) throw notJson();
  return value;
}

function holdsMoreThan(limit: number, json: string): boolean {
  let values = 0;
  for (let at = 0; at < json.length && values <= limit; at++) {
    const character = json[at];
    if (character === '"') at = closingQuote(json, at);
    else if (character === ',' || character === '[' || character === '{') values++;
  }
  return values > limit;
}

function closingQuote(json: string, opening: number): number {
  for (let quote = json.indexOf('"', opening + 1); quote !== -1; quote = json.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (json[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return json.length;
}

function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(depth - 1, inner));
}

/** RFC 8785. */
export function canonicalJson(value: unknown): string {
  try {
    return canonicalize(value) ?? 'null';
  } catch {
    // The RFC has no spelling for a lone surrogate, which agents make when they cut text mid-emoji.
    const mended = JSON.stringify(value).replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) =>
      escape === '\\\\' ? escape : '\ufffd',
    );
    return canonicalize(JSON.parse(mended)) ?? 'null';
  }
}
