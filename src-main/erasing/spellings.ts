/** Finds text however it is spelt: escaped once or many times, cut between two chunks, or scattered over a stream. */

const ESCAPE = /\\+(u[0-9a-fA-F]{4}|[nrtbf])?/g;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
/** What JSON may write with a short escape, and what would read as an escape after a backslash. */
const NOT_PLAIN = /\\[^\\]{0,5}|["/\p{Cc}\p{Cs}]/u;
const PROBE_CHARACTERS = 48;
/** Holds half a probe, in its longest spelling. */
const EDGE_BYTES = 400;
/** Only a chunk this long can end in a cut through a string. */
const CUT_CHUNK_BYTES = 8 * 1024;

const FRAGMENT =
  /"(text|thinking|partial_json|delta|content|arguments|input|reasoning\w*|refusal|stringValue|response)"\s*:\s*"([^"\\]*(?:\\.[^"\\]*)*)"/g;
/** Chat Completions may stream several choices or calls in turns. */
const INTERLEAVED = /"(?:choices|tool_calls)"\s*:\s*\[\s*\{[^[\n]{0,400}?"index"\s*:\s*[1-9]/;

/** The same for a text and for that text escaped, to any depth. It is for comparing, and loses backslashes. */
export function flatten(text: string): string {
  return text.replace(ESCAPE, (_all, code: string | undefined = '') => {
    if (code.length < 5) return CONTROLS[code] ?? '';
    return String.fromCharCode(Number.parseInt(code.slice(1), 16)).replace('\\', '');
  });
}

/** The strings of a stream's events, joined field by field. They are still escaped. */
export function joinedFragments(stream: string): string[] {
  const joined = new Map<string | undefined, string>();
  for (const [, field, fragment] of stream.matchAll(FRAGMENT)) joined.set(field, (joined.get(field) ?? '') + fragment);
  return [...joined.values()];
}

export function streamMayHold(stream: string, probes: Probes): boolean {
  return (
    probes.inText(stream) || INTERLEAVED.test(stream) || joinedFragments(stream).some((text) => probes.inText(text))
  );
}

/** A quick test that errs only towards yes: it looks for one plain stretch of each text. */
export class Probes {
  readonly #probes: string[];
  readonly #halves: { first: string; second: string }[];

  constructor(texts: readonly string[]) {
    const probes = [...new Set(texts.map(plainStretch))];
    this.#probes = probes;
    // A cut leaves one half whole, but may break the character between them.
    this.#halves = probes.map((probe) => {
      const characters = Array.from(probe);
      const middle = characters.length >> 1;
      return { first: characters.slice(0, middle).join(''), second: characters.slice(middle + 1).join('') };
    });
  }

  inText(text: string): boolean {
    const plain = text.includes('\\u') ? flatten(text) : text;
    return this.#probes.some((probe) => plain.includes(probe));
  }

  inChunk(bytes: Buffer): boolean {
    if (this.inText(bytes.toString())) return true;
    const head = flatten(bytes.toString('utf8', 0, EDGE_BYTES));
    const tail = bytes.length < CUT_CHUNK_BYTES ? undefined : flatten(bytes.subarray(-EDGE_BYTES).toString());
    return this.#halves.some(({ first, second }) => head.includes(second) || tail?.includes(first));
  }
}

function plainStretch(text: string): string {
  const longest = text.split(NOT_PLAIN).reduce((best, each) => (each.length > best.length ? each : best));
  const start = Math.max(0, (longest.length - PROBE_CHARACTERS) >> 1);
  return longest.slice(start, start + PROBE_CHARACTERS).replace(/^\p{Cs}|\p{Cs}$/gu, '');
}
