import { EventEmitter } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { ExchangeSummary } from '../contract/exchange.ts';
import { guardrailName, type AuditEvent } from '../contract/figures.ts';
import { warnInFile } from '../home/log.ts';
import type { Statistics } from './statistics.ts';
import { sightingsIn } from './violations.ts';

const MAX_REMEMBERED = 20_000;

/** Tells of each violation once, as it happens: to listeners, and in the log. */
export class Audit extends EventEmitter<{ event: [AuditEvent] }> {
  /** Settles when all that was noted so far has been told. */
  told: Promise<void> = Promise.resolve();
  readonly #file: string;
  readonly #statistics: Statistics;
  /** What was told before this exchange is known from the record alone. */
  readonly #firstSeq: number;
  readonly #seen = new LRUCache<string, true>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });
  readonly #seenEarlier = new LRUCache<string, Promise<Set<string>>>({ max: 100 });

  constructor(file: string, statistics: Statistics, firstSeq: number) {
    super();
    this.setMaxListeners(0);
    this.#file = file;
    this.#statistics = statistics;
    this.#firstSeq = firstSeq;
  }

  note(exchange: ExchangeSummary): void {
    if (!exchange.verdicts.some(({ violations }) => violations)) return;
    const unseen: AuditEvent[] = [];
    for (const sighting of sightingsIn(exchange)) {
      if (!this.#seen.get(sighting.id)) unseen.push(sighting);
      this.#seen.set(sighting.id, true);
    }
    if (unseen.length === 0) return;
    this.told = this.told.then(async () => {
      const earlier = await this.#earlierIn(exchange);
      for (const event of unseen.filter(({ id }) => !earlier.has(id))) {
        warnInFile(this.#file, logLine(event));
        this.emit('event', event);
      }
    });
  }

  #earlierIn({ agent, session }: ExchangeSummary): Promise<Set<string>> {
    const key = JSON.stringify([agent, session]);
    // Where the record cannot say, a line too many is better than one missing.
    const ids =
      this.#seenEarlier.get(key) ??
      this.#statistics.seenBefore(agent, session, this.#firstSeq).catch(() => new Set<string>());
    this.#seenEarlier.set(key, ids);
    return ids;
  }
}

/** Each value is JSON, so that none can pass for another field. The violation's id stays out: `forget` must reach it. */
function logLine(event: AuditEvent): string {
  const { type, action, agent, session, stage, path, confidence, reason, exchange } = event;
  const fields = { action, agent, session, stage, path, guardrail: guardrailName(event), confidence, reason, exchange };
  return [type, ...Object.entries(fields).map(([name, value]) => `${name}=${JSON.stringify(value)}`)].join(' ');
}
