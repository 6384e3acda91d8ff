import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../contract/errors.ts';
import type { ExportState } from '../contract/telemetry.ts';
import { INSTALL } from '../home/install.ts';
import { warn } from '../home/log.ts';
import { Thread } from '../record/thread.ts';
import type { Delivery, Destination, Report, Sender } from './sender.ts';

export const MAX_QUEUED = 2048;
const BATCH = 128;
const GATHER_MS = 1000;
const LONGEST_PAUSE_MS = 60_000;
/** The exporter's own timeout is for silence, and a collector can also trickle. */
const DEADLINE_MS = 30_000;

/** What waits for one collector. Adding to it is all that the export asks of an exchange. */
export class Outbox {
  readonly #destination: () => Destination;
  readonly #queue = new Set<Report>();
  readonly #state: Omit<ExportState, 'queued'> = { sent: 0, dropped: 0, lastSuccess: null, problem: null };
  #thread: Thread<Sender> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #sending: Promise<unknown> | undefined;
  #failures = 0;
  #closed = false;

  /** `destination` may throw, which is a failure to send like any other. */
  constructor(destination: () => Destination) {
    this.#destination = destination;
  }

  get state(): ExportState {
    return { ...this.#state, queued: this.#queue.size };
  }

  add(report: Report): void {
    if (this.#queue.size < MAX_QUEUED) this.#queue.add(report);
    else this.#state.dropped++;
    this.#sendLater();
  }

  /** What was erased must not leave later, when the collector is back. */
  drop(exchanges: ReadonlySet<number>): void {
    for (const report of this.#queue)
      if (exchanges.has(report.exchange.seq) && this.#queue.delete(report)) this.#state.dropped++;
  }

  /** Sends what waits, for as long as the patience lasts and the collector takes it. */
  async flush(patienceMs: number): Promise<void> {
    if (this.#state.problem === null) await Promise.race([this.#sendAll(), sleep(patienceMs, null, { ref: false })]);
  }

  async close(): Promise<void> {
    this.#closed = true;
    clearTimeout(this.#timer);
    await this.#thread?.terminate();
  }

  #sendLater(): void {
    if (this.#closed || this.#sending || this.#queue.size === 0) return;
    this.#timer ??= setTimeout(() => void this.#sendAll(), Math.min(GATHER_MS * 2 ** this.#failures, LONGEST_PAUSE_MS));
  }

  #sendAll(): Promise<unknown> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    return (this.#sending ??= this.#sendBatches().finally(() => {
      this.#sending = undefined;
      this.#sendLater();
    }));
  }

  async #sendBatches(): Promise<void> {
    // Only what waits now, so that steady traffic is gathered and does not go out one by one.
    for (let left = this.#queue.size; left > 0 && !this.#closed; left -= BATCH) {
      const batch = [...this.#queue].slice(0, BATCH);
      const delivery = await this.#deliver(batch);
      if (this.#closed) return;
      this.#note(delivery, batch);
      if (delivery.type !== 'taken' || this.#queue.size === 0) return;
    }
  }

  async #deliver(batch: Report[]): Promise<Delivery> {
    const deadline = setTimeout(() => void this.#thread?.terminate(), DEADLINE_MS);
    try {
      if (!this.#thread || this.#thread.ended) this.#thread = new Thread<Sender>(INSTALL.sender, this.#destination());
      return await this.#thread.call('send', [batch]);
    } catch (error) {
      return {
        type: 'failed',
        problem: this.#thread?.ended ? 'The collector gave no whole answer.' : messageOf(error),
      };
    } finally {
      clearTimeout(deadline);
    }
  }

  #note(delivery: Delivery, batch: Report[]): void {
    const state = this.#state;
    const before = state.problem;
    this.#failures = delivery.type === 'taken' ? 0 : this.#failures + 1;
    // What was erased meanwhile is counted already.
    const count = delivery.type === 'failed' ? 0 : batch.filter((report) => this.#queue.delete(report)).length;
    if (delivery.type === 'taken') {
      const rejected = Math.min(delivery.rejected, count);
      state.sent += count - rejected;
      state.dropped += rejected;
      state.lastSuccess = new Date().toISOString();
      state.problem = delivery.rejected > 0 ? 'The collector rejected some spans. Its own log says why.' : null;
    } else {
      if (delivery.type === 'refused') state.dropped += count;
      state.problem = delivery.problem;
    }
    if (state.problem !== null && before === null) warn(`Export: ${state.problem}`);
  }
}
