import type { Verdict } from '../contract/exchange.ts';
import type { PluginFigures } from '../contract/figures.ts';
import type { Scope } from './scope.ts';
import type { Snapshot } from './snapshot.ts';

/** Stand in the place of a time. */
const FROM_MEMORY = -1;
const FAILED = -2;

/** A plugin's verdicts, as two lists of numbers: a year of them takes a few megabytes. */
interface Columns {
  exchanges: number[];
  times: number[];
}

export interface Tally extends PluginFigures {
  /** Exchanges that it allowed or blocked, at any stage. */
  judged: number;
}

/** What each plugin judged, and how fast. It reads no further back than a question reaches, and each entry once. */
export class PluginTallies {
  readonly #byPlugin = new Map<string, Columns>();
  /** Read so far: the exchanges from `#oldest` on, in the entries up to `#end`. */
  #oldest = Number.MAX_SAFE_INTEGER;
  #end: number | undefined;

  within(record: Snapshot, scope: Scope): Tally[] {
    this.#read(record, 'seq > ? AND +exchange >= ?', this.#end ?? record.end, this.#oldest);
    this.#end = record.end;
    const oldest = Math.min(scope.seqs[0] ?? Infinity, this.#oldest);
    this.#read(record, 'exchange >= ? AND exchange < ?', oldest, this.#oldest);
    this.#oldest = oldest;
    return [...this.#byPlugin]
      .map(([plugin, columns]) => tally(plugin, columns, scope))
      .filter(({ judged, errors }) => judged + errors > 0)
      .sort((a, b) => a.plugin.localeCompare(b.plugin));
  }

  #read({ db }: Snapshot, where: string, ...values: number[]): void {
    const select = db.prepare<number[], [number, string | null]>(
      `SELECT exchange, json -> '$.verdicts' FROM entries WHERE ${where} AND json_valid(json)`,
    );
    for (const [exchange, verdicts] of select.raw().iterate(...values)) {
      for (const { plugin, decision, recalled, ms } of JSON.parse(verdicts ?? '[]') as Verdict[]) {
        if (decision === 'skipped') continue;
        const columns = this.#byPlugin.getOrInsertComputed(plugin, () => ({ exchanges: [], times: [] }));
        columns.exchanges.push(exchange);
        columns.times.push(decision === 'error' ? FAILED : recalled ? FROM_MEMORY : ms);
      }
    }
  }
}

function tally(plugin: string, { exchanges, times }: Columns, scope: Scope): Tally {
  const counts = { judged: 0, calls: 0, fromMemory: 0, errors: 0 };
  const counted = new Uint8Array(scope.seqs.length);
  const callTimes = new Float64Array(times.length);
  times.forEach((ms, row) => {
    const position = scope.positionOf(exchanges[row] as number);
    if (position === -1) return;
    if (ms === FAILED) counts.errors++;
    else if (ms === FROM_MEMORY) counts.fromMemory++;
    else callTimes[counts.calls++] = ms;
    if (ms === FAILED || counted[position] === 1) return;
    counted[position] = 1;
    counts.judged++;
  });
  const sorted = callTimes.subarray(0, counts.calls).sort();
  // By nearest rank, so that each is a time that some call took.
  const at = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? 0;
  const latencyMs = sorted.length === 0 ? null : { p50: at(50), p95: at(95), p99: at(99), max: at(100) };
  return { plugin, ...counts, latencyMs };
}
