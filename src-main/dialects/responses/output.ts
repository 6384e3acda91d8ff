import type { ItemKind } from '../../contract/exchange.ts';
import { listOf, objectOf, stringOf, Unreadable, type JsonObject } from '../../outline/json.ts';
import { append, distinct, isEmpty, roleOf, stricter } from '../contents.ts';
import type { EventRole } from '../dialect.ts';
import { content, MAX_ITEMS, tooManyItems, type Content } from '../items.ts';
import { readItem } from './items.ts';

/** These may change between an item's first and last event without changing what it says. */
const UNSETTLED = new Set(['id', 'status', 'encrypted_content', 'phase']);
/** Each telling copies the call as it began, so many small events could otherwise fill the memory. */
const MAX_TELLINGS = 16;

/** Where in an item a run of deltas belongs: it is text of some kind, or it fills in a field of a call. */
export type Target = { kind: ItemKind } | { field: string };

interface Run {
  target: Target;
  fragments: string[];
}

/**
 * One item of a streamed reply. It is told up to three times: by deltas, by their `done` events, and whole.
 * Clients differ on which they believe, so every telling that differs is judged.
 */
export class Output {
  /** It was added as a call, and so can take arguments. */
  isCall = false;
  #role: EventRole = 'content';
  /** The item as it was added. */
  #start: JsonObject | undefined;
  readonly #wholes: unknown[] = [];
  readonly #runs = new Map<string, Run>();
  readonly #ended: Run[] = [];
  readonly #parts: Content[][] = [];

  start(item: unknown): EventRole {
    this.#start = objectOf(item);
    const contents = readItem(this.#start);
    this.isCall = contents.some(({ kind }) => kind === 'tool_call' || kind === 'server_tool_use');
    return this.#raise(roleOf(contents));
  }

  finish(item: unknown): EventRole {
    return this.#raise(roleOf(readItem(append(this.#wholes, item))));
  }

  extend(family: string, target: Target, position: unknown, fragment: string): EventRole {
    const key = `${family} ${typeof position === 'number' ? position : 0}`;
    const run = this.#runs.getOrInsertComputed(key, () => ({ target, fragments: [] }));
    if (this.#runs.size > MAX_ITEMS) throw tooManyItems();
    run.fragments.push(fragment);
    return this.#raiseFor(target);
  }

  endRun(target: Target, whole: string): EventRole {
    append(this.#ended, { target, fragments: [whole] });
    return this.#raiseFor(target);
  }

  addPart(contents: Content[]): EventRole {
    return this.#raise(roleOf(append(this.#parts, contents)));
  }

  contents(): Content[] {
    const runs = [[...this.#runs.values()], this.#ended];
    const items = [...this.#wholes, ...runs.flatMap((each) => this.#filledIn(each))];
    const texts = [...runs.map(textsOf), ...this.#parts].map((telling) => telling.filter(({ size }) => size > 0));
    const told = distinct([...items.map(readItem), ...texts]);
    if (!this.#start || items.some((item) => isDraftOf(this.#start, item))) return told;
    return distinct([told, readItem(this.#start).filter(({ size }) => size > 0 || told.length === 0)]);
  }

  /** The call as these runs have it. Where it began with arguments, some clients keep those and some do not. */
  #filledIn(runs: readonly Run[]): JsonObject[] {
    const start = this.#start ?? {};
    const commands: string[] = [];
    let tellings = 0;
    const calls = runs.flatMap(({ target, fragments }) => {
      if (!('field' in target)) return [];
      const { field } = target;
      const streamed = fragments.join('');
      if (field === 'command') {
        commands.push(streamed);
        return [];
      }
      if (++tellings > MAX_TELLINGS) throw new Unreadable('a call is told too many times');
      const begun = stringOf(start[field]) ?? '';
      const values =
        begun === '' || begun === streamed || runs === this.#ended ? [streamed] : [streamed, begun + streamed];
      return values.map((value) => ({ ...start, [field]: value }));
    });
    if (commands.length === 0) return calls;
    return [...calls, { ...start, action: { ...objectOf(start.action), commands } }];
  }

  #raiseFor(target: Target): EventRole {
    return this.#raise('field' in target ? 'held' : 'content');
  }

  #raise(role: EventRole): EventRole {
    return (this.#role = stricter(this.#role, role));
  }
}

function textsOf(runs: readonly Run[]): Content[] {
  return runs.flatMap(({ target, fragments }) => ('kind' in target ? [content(target.kind, fragments.join(''))] : []));
}

/** Whether `final` only fills in what `draft` left empty. */
function isDraftOf(draft: unknown, final: unknown): boolean {
  if (isEmpty(draft)) return true;
  if (Array.isArray(draft)) return draft.every((each, index) => isDraftOf(each, listOf(final)[index]));
  if (typeof draft !== 'object') return draft === final;
  return Object.entries(objectOf(draft)).every(
    ([key, value]) => UNSETTLED.has(key) || isDraftOf(value, objectOf(final)[key]),
  );
}
