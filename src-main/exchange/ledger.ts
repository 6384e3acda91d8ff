import type { ExchangeSummary, Seat, Verdict } from '../contract/exchange.ts';
import {
  bareResponse,
  type ExchangeEntry,
  type Message,
  type RequestEntry,
  type ResponseEntry,
  type VerdictsEntry,
} from '../record/entries.ts';
import type { Recorder } from '../record/recorder.ts';
import { summarize } from '../record/summary.ts';

/** How long a late verdict waits for those of the other plugins, so that they share an entry. */
const GATHER_MS = 50;

type Judged = Omit<VerdictsEntry, 'type' | 'question'>;

export type RequestFacts = Omit<RequestEntry, 'type' | keyof Judged>;
export type ResponseFacts = Partial<Omit<ResponseEntry, 'type' | keyof Judged>> & Pick<ResponseEntry, 'outcome'>;

/**
 * Writes one exchange's entries, and announces each. A verdict that is ready goes into the next entry.
 * One that is not is entered as awaited, and follows in a later entry.
 */
export class Ledger {
  readonly #recorder: Recorder;
  readonly #announce: (summary: ExchangeSummary) => void;
  readonly #exchange: number;
  readonly #entries: ExchangeEntry[] = [];
  readonly #expected: Promise<void>[] = [];
  readonly #unentered = new Map<Seat, Verdict | undefined>();
  readonly #late: Verdict[] = [];
  #unanswered = 0;
  #drafted = false;
  #gathering: NodeJS.Timeout | undefined;
  #requestCommitted: Promise<void> | undefined;

  constructor(recorder: Recorder, announce: (summary: ExchangeSummary) => void) {
    this.#recorder = recorder;
    this.#announce = announce;
    this.#exchange = recorder.nextExchange();
  }

  expect(seat: Seat, pending: Promise<Verdict>): void {
    this.#unentered.set(seat, undefined);
    this.#unanswered++;
    const enter = (verdict: Verdict): void => {
      if (this.#unentered.has(seat)) this.#unentered.set(seat, verdict);
      else this.#late.push(verdict);
      if (--this.#unanswered === 0) this.#writeLate();
      else if (this.#late.length > 0) this.#gathering ??= setTimeout(() => this.#writeLate(), GATHER_MS);
    };
    this.#expected.push(pending.then(enter));
  }

  writeRequest(facts: RequestFacts, message: Message | undefined): void {
    this.#requestCommitted = this.#append({ type: 'request', ...facts, ...this.#takeJudged() }, message);
  }

  /** Settles at the commit. It must follow the request. */
  writeQuestion(question: VerdictsEntry['question']): Promise<void> {
    return this.#append({ type: 'verdicts', ...this.#takeJudged(), question });
  }

  /** Settles at the commit. */
  writeResponse(facts: ResponseFacts, message: Message | undefined): Promise<void> {
    const entry = { ...bareResponse(this.#exchange, facts.outcome), ...facts, ...this.#takeJudged() };
    return this.#append(entry, message, !this.#drafted);
  }

  /**
   * What the record will say if the service dies before `writeResponse`. `unasked` are seats still to be heard.
   * Says whether the draft could be kept.
   */
  async draftResponse(facts: ResponseFacts, message: Message, unasked: Seat[]): Promise<boolean> {
    await this.#requestCommitted;
    const { verdicts, awaiting } = this.#judged();
    const entry = {
      ...bareResponse(this.#exchange, facts.outcome),
      ...facts,
      verdicts,
      awaiting: [...awaiting, ...unasked],
    };
    return (this.#drafted = this.#recorder.draft(entry, message));
  }

  async allVerdictsIn(): Promise<void> {
    await Promise.all(this.#expected);
  }

  #writeLate(): void {
    clearTimeout(this.#gathering);
    this.#gathering = undefined;
    const verdicts = this.#late.splice(0);
    if (verdicts.length === 0) return;
    void this.#append({ type: 'verdicts', exchange: this.#exchange, verdicts, awaiting: [] }, undefined, false);
  }

  #judged(): Judged {
    const unentered = [...this.#unentered];
    return {
      exchange: this.#exchange,
      verdicts: unentered.flatMap(([, verdict]) => verdict ?? []),
      awaiting: unentered.flatMap(([seat, verdict]) => (verdict ? [] : [seat])),
    };
  }

  #takeJudged(): Judged {
    const judged = this.#judged();
    this.#unentered.clear();
    return judged;
  }

  #append(entry: ExchangeEntry, message?: Message, urgent = true): Promise<void> {
    const committed = this.#recorder.write(entry, message, urgent);
    this.#entries.push(entry);
    const summary = summarize(this.#entries);
    if (summary) this.#announce(summary);
    return committed;
  }
}
