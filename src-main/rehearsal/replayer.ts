import { setImmediate } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { GatehouseError } from '../contract/errors.ts';
import type { Backtest } from '../contract/rehearsal.ts';
import type { IndexRow } from '../record/exchange-index.ts';
import type { ReplaySource } from '../record/replay-source.ts';
import type { Explained, Panel } from './panel.ts';
import { isTurn, newestTurns, sessionKey, type Objection, type Replayed } from './replayed.ts';
import { reportOn, type Run } from './report.ts';
import { stretchesOf, type ReadExchange } from './stretches.ts';

/** Conversations at once, so that reading and the plugins overlap. Within one, a turn waits for the one before. */
const LANES = 4;
const TELL_EVERY_MS = 100;

/** Replays exchanges through one panel or two. */
export class Replayer {
  readonly #source: ReplaySource;
  readonly #runs: (Run & { panel: Panel })[];
  readonly #tell: (replayed: Replayed[]) => void;
  /** Failed beside a crash or a timeout, which may have been another exchange's doing. */
  readonly #suspects: IndexRow[] = [];
  readonly #began = Date.now();
  #told = { count: 0, at: 0 };
  #stopped = false;

  /** `tell` gets the first panel's results as they come. */
  constructor(source: ReplaySource, panels: Panel[], tell: (replayed: Replayed[]) => void) {
    this.#source = source;
    this.#runs = panels.map((panel) => ({ panel, contender: panel.contender, replayed: [] }));
    this.#tell = tell;
  }

  /** Replays one of `shares` parts of the sessions. What it finds is packed, since the proxy's thread passes it on. */
  async replay(seqs: number[], share: number, shares: number): Promise<Uint8Array> {
    const sessions = Map.groupBy(this.#source.conversations(seqs), ([first]) => first && sessionKey(first));
    const conversations = [...sessions.values()]
      .filter((_, at) => at % shares === share)
      .flat()
      .values();
    await Promise.all(this.#runs.map(({ panel }) => panel.started()));
    await Promise.all(Array.from({ length: LANES }, () => this.#lane(conversations, false)));
    await this.#lane([this.#suspects.toSorted((a, b) => a.seq - b.seq)], true);
    this.#tellOfNews();
    return serialize(this.#runs.map(({ replayed }) => replayed));
  }

  report(shares: Uint8Array[]): Backtest {
    const found = shares.map((share) => deserialize(share) as Run['replayed'][]);
    const runs = this.#runs.map(({ contender }, run) => ({
      contender,
      replayed: found.flatMap((share) => share[run] ?? []),
    }));
    for (const { replayed } of runs) {
      replayed.sort((a, b) => a.seq - b.seq);
      const movedOn = new Set(
        newestTurns(replayed, this.#began)
          .filter((turn) => this.#hasLaterTurn(turn, this.#began))
          .map(sessionKey),
      );
      for (const each of movedOn.size > 0 ? replayed : []) each.isTurn &&= !movedOn.has(sessionKey(each));
    }
    return reportOn(runs[0] as Run, runs[1], Date.now());
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await Promise.all(this.#runs.map(({ panel }) => panel.stop()));
  }

  async #lane(conversations: Iterable<IndexRow[]>, alone: boolean): Promise<void> {
    const load = this.#source.loader();
    for (const conversation of conversations) {
      for (const { exchanges, news } of stretchesOf(conversation, load)) {
        const agent = conversation[0]?.agent ?? '';
        if (!alone && exchanges.length > 1)
          await Promise.all(this.#runs.map(({ panel }) => panel.readAhead(news, agent)));
        for (const exchange of exchanges) await this.#replayOne(exchange, alone);
        // What is all remembered waits for no plugin, and would never let a stop in.
        await setImmediate();
      }
    }
  }

  async #replayOne({ index, cases, isTurn: turn }: ReadExchange, alone: boolean): Promise<void> {
    const failuresBefore = this.#failures();
    const heard = await Promise.all(
      this.#runs.map(async ({ panel }) => {
        const objections: Explained[] = [];
        for (const each of cases ?? []) objections.push(...(await panel.hear(each, index)));
        return objections;
      }),
    );
    if (this.#stopped) throw new GatehouseError('unavailable', 'The backtest was cancelled.');
    const anyError = heard.some((objections) => objections.some(({ decision }) => decision === 'error'));
    if (anyError && !alone && this.#failures() > failuresBefore) return void this.#suspects.push(index);

    const { seq, id, at, agent, session, outcome } = index;
    const state = cases ? (cases.length > 0 ? 'judged' : 'not_judged') : 'not_replayable';
    const facts = { seq, id, at, agent, session, state, pending: outcome === 'pending' } as const;
    this.#runs.forEach(({ replayed }, run) => replayed.push({ ...facts, isTurn: turn, objections: heard[run] ?? [] }));
    if (performance.now() - this.#told.at >= TELL_EVERY_MS) this.#tellOfNews();
  }

  /** A filter may have left out the turn with which a session went on, and then nothing says that it is stuck. */
  #hasLaterTurn({ agent, session, seq }: Replayed, before: number): boolean {
    for (const { request } of this.#source.walk({ session: session ?? '', after: seq }))
      if (request?.agent === agent && request.exchange < before && request.upstream !== null && isTurn(request))
        return true;
    return false;
  }

  #failures(): number {
    return this.#runs.reduce((sum, { panel }) => sum + panel.failures, 0);
  }

  #tellOfNews(): void {
    const all = this.#runs[0]?.replayed ?? [];
    const news = all.slice(this.#told.count);
    this.#told = { count: all.length, at: performance.now() };
    this.#tell(news.map((each) => ({ ...each, objections: each.objections.map(withoutText) })));
  }
}

function withoutText({ reason: _reason, violations: _violations, ...objection }: Explained): Objection {
  return objection;
}
