import type { ExchangeSummary, Seat, Verdict } from '../contract/exchange.ts';
import type { ExchangeEntry, RequestEntry, ResponseEntry } from '../record/entries.ts';
import type { Message } from '../record/message-writer.ts';
import type { Recorder } from '../record/recorder.ts';
import { summarize } from '../record/summary.ts';

export type Facts<Entry> = Omit<Entry, 'exchange' | 'verdicts' | 'awaiting'>;

/**
 * Writes one exchange's entries, and announces each. A verdict that is ready goes into the next entry.
 * One that is not is entered as awaited, and gets an entry of its own when it comes.
 */
export class Ledger {
  readonly #recorder: Recorder;
  readonly #announce: (summary: ExchangeSummary) => void;
  readonly #exchange: number;
  readonly #entries: ExchangeEntry[] = [];
  readonly #expected: Promise<void>[] = [];
  readonly #unentered = new Map<Seat, Verdict | undefined>();

  constructor(recorder: Recorder, announce: (summary: ExchangeSummary) => void) {
    this.#recorder = recorder;
    this.#announce = announce;
    this.#exchange = recorder.nextExchange();
  }

  expect(seat: Seat, pending: Promise<Verdict>): void {
    this.#unentered.set(seat, undefined);
    const enter = (verdict: Verdict): void => {
      if (this.#unentered.has(seat)) this.#unentered.set(seat, verdict);
      else void this.#append({ type: 'verdicts', exchange: this.#exchange, verdicts: [verdict], awaiting: [] });
    };
    this.#expected.push(pending.then(enter));
  }

  /** Settles at the commit. */
  write(facts: Facts<RequestEntry> | Facts<ResponseEntry> | { type: 'verdicts' }, message?: Message): Promise<void> {
    const unentered = [...this.#unentered];
    this.#unentered.clear();
    const verdicts = unentered.flatMap(([, verdict]) => verdict ?? []);
    const awaiting = unentered.flatMap(([seat, verdict]) => (verdict ? [] : [seat]));
    return this.#append({ ...facts, exchange: this.#exchange, verdicts, awaiting }, message);
  }

  async allVerdictsIn(): Promise<void> {
    await Promise.all(this.#expected);
  }

  #append(entry: ExchangeEntry, message?: Message): Promise<void> {
    const committed = this.#recorder.write(entry, message);
    this.#entries.push(entry);
    const summary = summarize(this.#entries);
    if (summary) this.#announce(summary);
    return committed;
  }
}
