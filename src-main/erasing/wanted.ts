import { ERASED } from '../contract/erasing.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { HeaderPairs, Item } from '../contract/exchange.ts';
import { mediaOf } from '../dialects/media.ts';
import { fingerprintOf } from '../judge/fingerprint.ts';
import { objectOf } from '../outline/json.ts';
import { parsedContainer } from './rewrite.ts';
import { flatten, joinedFragments, Probes } from './spellings.ts';

/** A call's arguments that say where or why, and that other calls have too. */
const INCIDENTAL = /path|dir|cwd|description/i;

export const isCall = ({ kind }: Item): boolean => kind === 'tool_call' || kind === 'server_tool_use';
export const base64Of = (text: string): string => Buffer.from(text).toString('base64');

/** The item to be forgotten, and how to know it again. */
export class Wanted {
  readonly item: Item;
  /** Its text, a call's free-form input, or an image's data. */
  readonly text: string;
  /** What a body has in its place, where that is an object or a list. */
  readonly value: object | undefined;
  /** The strings in `value`. */
  readonly leaves: ReadonlySet<string>;
  /** What is erased from within other items too. */
  readonly quotes: string[];
  readonly probes: Probes;
  readonly #flatQuotes: string[];

  constructor(item: Item) {
    const parsed = parsedContainer(item.text);
    const content = isCall(item) ? objectOf(parsed).input : (parsed ?? contentOf(item));
    this.item = item;
    this.value = typeof content === 'object' && content !== null ? content : undefined;
    this.text = (typeof content === 'string' ? content : item.text).trim();
    const fields = stringsIn(this.value);
    this.leaves = new Set(fields.map(([, leaf]) => leaf.trim()));

    const isEmpty = isCall(item) && this.value ? Object.keys(this.value).length === 0 : this.text === '';
    if (isEmpty || (item.erased && isOnlyMarks(this.value ? [...this.leaves].at(-1) : this.text))) {
      throw new GatehouseError('invalid', `Item ${item.id} is empty or already erased, so there is nothing to forget.`);
    }

    const byArguments = isCall(item) && this.value !== undefined;
    const telling = fields.filter(([key]) => !INCIDENTAL.test(key)).map(([, leaf]) => leaf.trim());
    const attached = byArguments || item.text === '' ? [] : [base64Of(item.text)];
    const quotes = (byArguments ? telling : [this.text]).filter(isDistinctive);
    // The longest first, so that none is broken up by one that it contains.
    this.quotes = [...new Set(quotes.length > 0 ? [...quotes, ...attached] : [])].sort((a, b) => b.length - a.length);
    this.#flatQuotes = this.quotes.map(flatten);
    // Every copy has these, whatever the order of its keys and however its description is worded.
    const constant = fields.filter(([key]) => key !== 'description').map(([, leaf]) => leaf.trim());
    const mark = this.value ? constant.join('\n') || (Object.keys(this.value).at(-1) ?? '') : this.text;
    this.probes = new Probes([mark, ...attached, ...this.quotes]);
  }

  /** Whatever its kind: a hand-off's prompt becomes a user's message, and a reply becomes history. */
  isSame(other: Item): boolean {
    if (isCall(this.item)) return other.kind === this.item.kind && fingerprintOf(other) === fingerprintOf(this.item);
    return contentOf(other).trim() === this.text;
  }

  /** Whether a message has the item, or quotes it. */
  isIn({ headers, body }: { headers: HeaderPairs; body: Buffer }, items: readonly Item[]): boolean {
    if (items.some((item) => this.isSame(item))) return true;
    if (this.quotes.length === 0) return false;
    const raw = body.toString();
    const texts = [raw, JSON.stringify(headers), ...items.map(({ text }) => text), ...joinedFragments(raw)];
    return texts.some((text) => this.#isQuotedIn(text));
  }

  #isQuotedIn(text: string): boolean {
    if (!this.probes.inText(text)) return false;
    const flat = flatten(text);
    return this.#flatQuotes.some((quote) => flat.includes(quote));
  }
}

export function contentOf(item: Item): string {
  const media = item.kind === 'image' ? mediaOf(item) : undefined;
  return media?.base64 ?? media?.url ?? item.text;
}

/** "continue" is in many a system prompt by chance. A sentence is not, and nor is a password. */
function isDistinctive(text: string): boolean {
  return text.length >= 20 || (text.length >= 8 && /\d/.test(text) && /\p{L}/u.test(text) && !/\s/.test(text));
}

function isOnlyMarks(text = ''): boolean {
  return text.replaceAll(ERASED, '').trim() === '';
}

function stringsIn(value: unknown, key = ''): [key: string, leaf: string][] {
  if (typeof value === 'string') return [[key, value]];
  if (Array.isArray(value)) return value.flatMap((each) => stringsIn(each, key));
  return Object.entries(objectOf(value)).flatMap(([name, each]) => stringsIn(each, name));
}
