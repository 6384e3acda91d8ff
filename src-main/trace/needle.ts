/** Finds a text in bytes, however often it was escaped for JSON. Bytes are held as Latin-1, one character each. */

/** A file in the arguments of a call in a request is three deep. */
const MOST_ESCAPINGS = 6;
const ESCAPE = /(?:\\u[\da-fA-F]{4}){1,512}(?<!u[dD][89abAB]..)|\\["\\/bfnrt]/g;
const SHORT_ESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };
const UNFINISHED_ESCAPE = /\\(u[\da-f]{0,4})?$/i;
/** Of a letter, a digit or a backslash. Few writers of JSON make these. */
const NEEDLESS_ESCAPE = /\\u00(3\d|[4-7])/;
const EDGE_BYTES = 160;
const EDGE_CHARACTERS = 4;
const ANCHOR_CHARACTERS = 12;
/** One byte, when a writer that escapes everything has been over it twice. */
const WIDEST_BYTE = 36;

export const asBytes = (text: string): string => Buffer.from(text).toString('latin1');

export class Needle {
  /** No occurrence is longer than this. */
  readonly reach: number;
  readonly #spellings: string[];
  /** A run of characters that every spelling has, and that no escape alters. */
  readonly #anchor: string;

  constructor(given: string) {
    const text = given.toWellFormed();
    const unix = text.replaceAll('\r\n', '\n');
    const inForm = new URLSearchParams({ '': text }).toString().slice(1);
    const spellings = [text, unix, unix.replaceAll('\n', '\r\n'), encodeURIComponent(text), inForm];
    this.#spellings = [...new Set(spellings)].map(asBytes);
    this.#anchor = (text.match(/\w+/g) ?? []).reduce(
      (longest, run) => (run.length > longest.length ? run : longest),
      '',
    );
    this.reach = WIDEST_BYTE * Buffer.byteLength(text);
  }

  isIn(bytes: string): boolean {
    if (!bytes.includes(this.#anchor) && !NEEDLESS_ESCAPE.test(bytes)) return false;
    return atSomeDepth(bytes, (plain) => this.#spellings.some((spelling) => plain.includes(spelling)));
  }

  /** False only if no occurrence can run over the end of these bytes. */
  mayRunOver(bytes: string): boolean {
    return atSomeDepth(bytes.slice(-EDGE_BYTES), (plain) => {
      const edge = plain.slice(-EDGE_CHARACTERS);
      return UNFINISHED_ESCAPE.test(plain.slice(-6)) || this.#spellings.some((spelling) => overlaps(edge, spelling));
    });
  }

  /** False only if it cannot be put together from the JSON strings in these bytes, as a stream's deltas are. */
  mayBeInPieces(bytes: string): boolean {
    const word = this.#anchor.slice(0, ANCHOR_CHARACTERS);
    const starts = new Set([0]);
    for (const start of starts) {
      for (let end = start + 1; end <= word.length; end++) {
        const piece = (start === 0 ? '' : '"') + word.slice(start, end);
        if (!bytes.includes(piece)) break;
        if (end === word.length) return true;
        if (!starts.has(end) && bytes.includes(`${piece}"`)) starts.add(end);
      }
    }
    return word === '' || NEEDLESS_ESCAPE.test(bytes);
  }
}

function overlaps(edge: string, spelling: string): boolean {
  for (let start = 1; start < edge.length; start++) if (spelling.startsWith(edge.slice(start))) return true;
  return spelling.includes(edge);
}

/** Each depth is tried by itself, because `\n` is a line break at one and part of a Windows path at the next. */
function atSomeDepth(bytes: string, holds: (plain: string) => boolean): boolean {
  for (let depth = 0, plain = bytes; !holds(plain); depth++) {
    const deeper = depth < MOST_ESCAPINGS ? plain.replace(ESCAPE, unescaped) : plain;
    if (deeper.length === plain.length) return false;
    plain = deeper;
  }
  return true;
}

function unescaped(escape: string): string {
  const letter = escape.charAt(1);
  return letter === 'u' ? asBytes(JSON.parse(`"${escape}"`) as string) : (SHORT_ESCAPES[letter] ?? letter);
}
