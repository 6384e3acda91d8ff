/** Finds text however it is spelt: escaped once or many times, cut between two chunks, or scattered over a stream. */

const ESCAPE = /\\+(u[0-9a-fA-F]{4}|[nrtbf])?/g;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f' };
/** What JSON may write with a short escape, and what would read as an escape after a backslash. */
const NOT_PLAIN = /\\[^\\]{0,5}|["/\p{Cc}\p{Cs}]/u;
const PROBE_CHARACTERS = 48;
const RUNS_AT_AN_END = 4;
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

/** A quick test that errs only towards yes: it looks for a few plain stretches of each text. */
export class Probes {
  readonly #probes: { bit: number; whole: string; first: string; second: string }[] = [];
  /** For each text, the bits of its probes. Past 30 they share bits, which only makes for more suspects. */
  readonly #needs: number[];

  constructor(texts: readonly string[]) {
    this.#needs = [...new Set(texts)].map((text) =>
      stretchesOf(text).reduce((bits, each) => bits | this.#add(each), 0),
    );
  }

  /** Whether the bits that were found in the parts of a message are all those of some text. */
  suffice(found: number): boolean {
    return this.#needs.some((bits) => (found & bits) === bits);
  }

  inText(text: string): boolean {
    return this.suffice(this.#foundIn(text));
  }

  foundInChunk(bytes: Buffer): number {
    const head = flatten(bytes.toString('utf8', 0, EDGE_BYTES));
    const tail = bytes.length < CUT_CHUNK_BYTES ? undefined : flatten(bytes.subarray(-EDGE_BYTES).toString());
    const cut = this.#probes.filter(({ first, second }) => head.includes(second) || tail?.includes(first));
    return cut.reduce((bits, { bit }) => bits | bit, this.#foundIn(bytes.toString()));
  }

  #foundIn(text: string): number {
    const plain = text.includes('\\u') ? flatten(text) : text;
    return this.#probes.reduce((bits, { bit, whole }) => (plain.includes(whole) ? bits | bit : bits), 0);
  }

  #add(whole: string): number {
    const bit = 1 << (this.#probes.length % 30);
    // A cut leaves one half whole, but may break the character between them.
    const characters = Array.from(whole);
    const middle = characters.length >> 1;
    const [first, second] = [characters.slice(0, middle).join(''), characters.slice(middle + 1).join('')];
    this.#probes.push({ bit, whole, first, second });
    return bit;
  }
}

/** The longest, and one from near each end, since other versions of a file share most of its lines. */
function stretchesOf(text: string): string[] {
  const runs = text.split(NOT_PLAIN);
  const longest = (some: string[]): string => some.reduce((best, each) => (each.length > best.length ? each : best));
  const all = longest(runs);
  const middle = Math.max(0, (all.length - PROBE_CHARACTERS) >> 1);
  const stretches = [
    all.slice(middle, middle + PROBE_CHARACTERS),
    longest(runs.slice(0, RUNS_AT_AN_END)).slice(0, PROBE_CHARACTERS),
    longest(runs.slice(-RUNS_AT_AN_END)).slice(-PROBE_CHARACTERS),
  ];
  return [...new Set(stretches.map((each) => each.replace(/^\p{Cs}|\p{Cs}$/gu, '')))];
}
