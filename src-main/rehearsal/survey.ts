import type { ExchangeSummary } from '../contract/exchange.ts';
import type { Policy } from '../contract/policy.ts';
import { FORECAST_DAYS, type Forecast } from '../contract/rehearsal.ts';
import { canonicalJson } from '../outline/json.ts';
import { armedIn, countUnder, isTurn, objectionOf, type Replayed } from './replayed.ts';
import { Uneventful } from './uneventful.ts';

export const FORECAST_MS = FORECAST_DAYS * 86_400_000;
/** At least this many exchanges are added between two looks for uneventful ones. */
const SORTED_OUT_EVERY = 2000;

/** For each armed stage of each plugin, all that its verdicts there depend on. */
function seatsOf(policy: Policy): string[] {
  return policy.plugins.flatMap(({ alias, digest, settings, armed }) => {
    const own = (ids: string[]): string[] => ids.filter((id) => id.startsWith(`${alias}/`));
    const byAgent = Object.entries(policy.agentGuardrails).map(([agent, ids]) => [agent, own(ids)]);
    const exceptions = policy.exceptions.filter(({ plugin }) => plugin === alias);
    const { plan, askMe, defaultGuardrails } = policy;
    const rules = [alias, digest, settings, plan, askMe, own(defaultGuardrails), byAgent, exceptions];
    return armed.map((stage) => stage + canonicalJson(rules));
  });
}

/** What some plugins make of the last days' traffic, by exchange. It holds no recorded text. */
export class Survey {
  /** When its last complete pass began, and how much traffic had been heard of by then. */
  finished: { at: number; heard: number } | undefined;
  readonly #seats: Set<string>;
  readonly #bySeq = new Map<number, Replayed>();
  readonly #uneventful = new Uneventful();
  #sortOutAt = SORTED_OUT_EVERY;

  constructor(policy: Policy) {
    this.#seats = new Set(seatsOf(policy));
  }

  covers(policy: Policy): boolean {
    return seatsOf(policy).every((seat) => this.#seats.has(seat));
  }

  isSettled(seq: number): boolean {
    return this.#bySeq.get(seq)?.pending === false || this.#uneventful.has(seq);
  }

  add(replayed: readonly Replayed[]): void {
    const again = replayed.map(({ seq }) => seq).filter((seq) => this.#uneventful.has(seq));
    if (again.length > 0) this.#uneventful.remove(new Set(again));
    for (const each of replayed) this.#bySeq.set(each.seq, each);
    if (this.#bySeq.size < this.#sortOutAt) return;
    this.#uneventful.takeFrom(this.#bySeq);
    this.#sortOutAt = 2 * this.#bySeq.size + SORTED_OUT_EVERY;
  }

  remove(seqs: ReadonlySet<number>): void {
    this.#uneventful.remove(seqs);
    for (const seq of seqs) this.#bySeq.delete(seq);
  }

  /** Any part of what it covers can be armed, under either `failMode`, with no further replay. */
  resultUnder(policy: Policy, heard: number): Forecast['result'] {
    if (!this.finished || !this.covers(policy)) return null;
    const now = Date.now();
    for (const { seq, at } of this.#bySeq.values()) if (at < now - FORECAST_MS) this.#bySeq.delete(seq);
    this.#uneventful.removeBefore(now - FORECAST_MS);
    const counts = countUnder(policy, [...this.#bySeq.values()], now);
    counts.exchanges += this.#uneventful.count;
    return { ...counts, at: new Date(this.finished.at).toISOString(), stale: this.finished.heard < heard };
  }
}

/**
 * An exchange that arrived under these very rules has had its verdicts already. `undefined` where those cannot stand
 * for armed ones: an observer's error may be only a full queue.
 */
export function asObserved(policy: Policy, summary: ExchangeSummary): Replayed | undefined {
  const { seq, id, agent, session, outcome, verdicts, awaiting } = summary;
  const pending = outcome === 'pending' || awaiting.length > 0;
  const objections = verdicts.flatMap((verdict) => objectionOf(verdict, 'by_fail_mode') ?? []);
  const state = verdicts.length > 0 ? 'judged' : 'not_judged';
  const facts = { seq, id, agent, session, at: Date.parse(summary.at), state, pending, objections } as const;
  const observed = { ...facts, isTurn: state === 'judged' && isTurn(summary) };
  const failed = armedIn(policy, observed).some(({ decision }) => decision === 'error');
  const isSound = !failed && outcome !== 'interrupted' && (summary.problem === null || outcome === 'failed');
  return pending || isSound ? observed : undefined;
}
