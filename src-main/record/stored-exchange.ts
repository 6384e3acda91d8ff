import type { ExchangeSummary, Item, Side } from '../contract/exchange.ts';
import type { Submission } from '../contract/submission.ts';
import { mediaOf, withMedia } from '../dialects/media.ts';
import { dialectFor, isHousekeeping } from '../dialects/registry.ts';
import { readReply, readSafely } from '../dialects/reply-reader.ts';
import { submittedItems } from '../dialects/submission.ts';
import { decodeText, parseJson } from '../outline/json.ts';
import { withoutQuery } from '../proxy/route.ts';
import { intactEntry, type EntryRow } from './chain.ts';
import { isAboutExchange, type ExchangeEntry, type RequestEntry, type ResponseEntry, type Stored } from './entries.ts';
import type { IndexRow } from './exchange-index.ts';
import type { MessageReader, ReadMessage } from './message-reader.ts';
import { summarize } from './summary.ts';

export const EDITED = 'The record of this exchange was edited or damaged. Run `gatehouse verify`.';

/** One exchange as it lies in the record. Items are not stored: they are read from the bodies again. */
export class StoredExchange {
  readonly rows: EntryRow[];
  readonly #index: IndexRow;
  readonly #messages: MessageReader;
  readonly #entries: (Stored<ExchangeEntry> | undefined)[];

  constructor(index: IndexRow, rows: EntryRow[], messages: MessageReader) {
    this.rows = rows;
    this.#index = index;
    this.#messages = messages;
    this.#entries = rows.map(intactEntry).map((entry) => (entry && isAboutExchange(entry) ? entry : undefined));
  }

  get request(): Stored<RequestEntry> | undefined {
    return this.#entries.find((entry) => entry?.type === 'request');
  }

  get response(): Stored<ResponseEntry> | undefined {
    return this.#entries.find((entry) => entry?.type === 'response');
  }

  rowOf(side: Side): EntryRow | undefined {
    return this.rows[this.#entries.findIndex((entry) => entry?.type === side)];
  }

  /** What was edited is not believed, and so is never shown as allowed. */
  summary(): ExchangeSummary {
    const intact = this.#entries.filter((entry) => entry !== undefined);
    const summary = summarize(this.request ? intact : [this.#standInRequest(), ...intact]) as ExchangeSummary;
    const whole = this.request !== undefined && intact.length === this.rows.length;
    return whole ? summary : { ...summary, standing: 'unjudged', problem: EDITED };
  }

  /** `absent` when that side has no message: no reply came, or it was lost in a gap. `erased` when nothing of it is left. */
  message(side: Side): ReadMessage | 'absent' | 'edited' | 'erased' {
    const position = this.#entries.findIndex((entry) => entry?.type === side);
    const stored = this.#entries[position]?.message;
    if (!stored) return position === -1 && this.#entries.includes(undefined) ? 'edited' : 'absent';
    if (stored.erased === 'all') return 'erased';
    return this.#messages.read(stored, this.rows[position]?.chunks ?? null) ?? 'edited';
  }

  items(side: Side, message: ReadMessage): Item[] {
    const items = this.#read(side, message);
    const { erased } = message;
    if (!Array.isArray(erased)) return items;
    return items.map((item) => (erased.includes(item.id) ? withMedia({ ...item, erased: true }, mediaOf(item)) : item));
  }

  #read(side: Side, { body, undecoded }: ReadMessage): Item[] {
    if (this.request?.gate !== 'model')
      return this.request ? submittedItems(parseJson(decodeText(body)) as Submission) : [];
    const { method, path: target, requestBytes } = this.request;
    const path = withoutQuery(target);
    if (undecoded || isHousekeeping(method, path, requestBytes)) return [];
    const dialect = dialectFor(method, path);
    if (side === 'request') return readSafely(() => dialect.readRequest(body, path)).items;
    return readReply((this.response?.upstreamStatus ?? 0) < 300 ? dialect : dialectFor('', ''), body).items;
  }

  #standInRequest(): RequestEntry {
    const { seq, id, at, agent, session, repo, model } = this.#index;
    const unknown = { provider: '', method: '', path: '', headline: '', requestBytes: 0, upstream: null, act: 0 };
    const unplaced = { gate: 'model', subagent: null, sideCall: null, run: null, branch: null } as const;
    const known = { exchange: seq, id, at: new Date(at).toJSON(), agent, session, repo, model };
    return { type: 'request', ...known, ...unknown, ...unplaced, problem: null, verdicts: [], awaiting: [] };
  }
}
