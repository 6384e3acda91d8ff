import { mayHaveLeft, type TraceProgress, type TraceReport } from '../contract/trace.ts';
import type { LongRead } from '../record/long-read.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { Search } from './search.ts';

const PROGRESS_EVERY_MS = 100;
/** A shorter line, such as a closing brace, is found everywhere and tells nothing. */
const SHORTEST_LINE = 8;

export class Tracer {
  readonly #record: LongRead;
  readonly #onProgress: (progress: TraceProgress) => void;

  constructor(record: LongRead, onProgress: (progress: TraceProgress) => void) {
    this.#record = record;
    this.#onProgress = onProgress;
  }

  trace(text: string): TraceReport {
    const exchanges = this.#record.exchanges();
    const whole = new Search(this.#record, text);
    // Agents number, indent and cut the lines of what they read, so a file seldom leaves just as it is.
    const longest = longestLine(text);
    const part = longest && new Search(this.#record, longest.text);
    this.#walk('requests', exchanges, (stored) => [whole, part].forEach((search) => search?.takeRequest(stored)));

    const partTellsMore = whole.answer ? !mayHaveLeft(whole.answer) && mayHaveLeft(part?.answer) : part?.answer;
    const search = part && partTellsMore ? part : whole;
    const replies = !mayHaveLeft(search.answer);
    if (replies) this.#walk('replies', exchanges, (stored) => search.takeReply(stored));
    const since = this.#record.exchange(exchanges[0] ?? 0)?.summary().at ?? null;
    const blindSpots = search.blindSpots.list(this.#record);
    if (text.includes('\n') && !mayHaveLeft(search.answer))
      blindSpots.push({
        kind: 'lines',
        what: 'The shorter lines of the text, each by itself. Trace those that matter',
      });
    return {
      answer: search.answer ?? 'not_found',
      line: longest && partTellsMore ? longest.number : null,
      trails: search.trails(),
      timesSent: search.timesSent,
      searched: { exchanges: exchanges.length, since, replies },
      blindSpots,
    };
  }

  #walk(through: TraceProgress['through'], exchanges: number[], take: (stored: StoredExchange) => void): void {
    let reported = -Infinity;
    exchanges.forEach((seq, done) => {
      if (performance.now() - reported > PROGRESS_EVERY_MS) {
        this.#onProgress({ through, done, total: exchanges.length });
        reported = performance.now();
      }
      const stored = this.#record.exchange(seq);
      if (stored) take(stored);
    });
  }
}

function longestLine(text: string): { number: number; text: string } | undefined {
  const lines = text.split('\n').map((line, index) => ({ number: index + 1, text: line.trim() }));
  const longest = lines.reduce((best, line) => (line.text.length > best.text.length ? line : best));
  return lines.length > 1 && longest.text.length >= SHORTEST_LINE ? longest : undefined;
}
