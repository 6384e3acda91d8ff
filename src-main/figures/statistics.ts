import { GatehouseError, stopping } from '../contract/errors.ts';
import type { AuditEvent, AuditQuery, Figures, MarkedViolation, MarkRequest } from '../contract/figures.ts';
import { parseFilter } from '../contract/filter.ts';
import { INSTALL } from '../home/install.ts';
import type { Home } from '../home/paths.ts';
import { checkFilter } from '../record/filter-sql.ts';
import type { Recorder } from '../record/recorder.ts';
import { Thread } from '../record/thread.ts';
import type { Counter } from './counter.ts';
import type { Narrowing } from './scope.ts';

/** How long the thread, and what it has counted, outlive the last question. */
const KEEP_WARM_MS = 5 * 60_000;

/** Figures, past audit events and marks, as the main thread sees them. */
export class Statistics {
  readonly #home: Home;
  readonly #recorder: Recorder;
  #thread: Thread<Counter> | undefined;
  #idle: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(home: Home, recorder: Recorder) {
    this.#home = home;
    this.#recorder = recorder;
  }

  async figures(filter: string): Promise<Figures> {
    return this.#ask('figures', await this.#narrowing(filter));
  }

  async events({ filter = '', last = Infinity }: AuditQuery): Promise<AuditEvent[]> {
    return this.#ask('events', await this.#narrowing(filter), last);
  }

  violations(exchange: string): Promise<MarkedViolation[]> {
    return this.#ask('violations', exchange);
  }

  async mark(exchange: string, request: MarkRequest): Promise<MarkedViolation[]> {
    if (this.#recorder.problem !== null) throw new GatehouseError('unavailable', this.#recorder.problem);
    const { meant, entries } = await this.#ask('planMarks', exchange, request);
    await Promise.all(entries.map((entry) => this.#recorder.write(entry)));
    return meant;
  }

  seenBefore(agent: string, session: string | null, seq: number): Promise<Set<string>> {
    return this.#ask('seenBefore', agent, session, seq);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#endThread();
  }

  async #narrowing(filter: string): Promise<Narrowing> {
    checkFilter(filter);
    const found = new Map<string, number[]>();
    for (const { field, value } of parseFilter(filter))
      if (field === 'text') found.set(value, await this.#recorder.query('containing', value));
    return { filter, found };
  }

  async #ask<Name extends keyof Counter>(
    name: Name,
    ...args: Parameters<Counter[Name]>
  ): Promise<ReturnType<Counter[Name]>> {
    await this.#recorder.committed();
    if (this.#closed) throw stopping();
    if (!this.#thread || this.#thread.ended) this.#thread = new Thread<Counter>(INSTALL.counter, this.#home.record);
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => void this.#endThread(), KEEP_WARM_MS);
    return this.#thread.call(name, args);
  }

  async #endThread(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    clearTimeout(this.#idle);
    await thread?.terminate();
  }
}
