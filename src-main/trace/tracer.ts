import { FATES, type TraceReport } from '../contract/trace.ts';
import type { LongRead } from '../record/long-read.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { blindSpotsOf } from './blind-spots.ts';
import type { Findings } from './findings.ts';
import { Needle } from './needle.ts';
import { Search } from './search.ts';
import { sightingIn } from './sighting.ts';

const EXCHANGES_PER_NOTICE = 500;
const MOST_TRAILS = 100;

/** One thread's share of a trace. */
export class Tracer {
  readonly #record: LongRead;
  readonly #onSearched: (exchanges: number) => void;

  constructor(record: LongRead, onSearched: (exchanges: number) => void) {
    this.#record = record;
    this.#onSearched = onSearched;
  }

  exchanges(): { seqs: number[]; since: string | null } {
    const seqs = this.#record.exchanges();
    return { seqs, since: this.#record.exchange(seqs[0] ?? 0)?.summary().at ?? null };
  }

  searchRequests(texts: string[], seqs: number[]): Findings[] {
    const searches = texts.map((text) => new Search(this.#record, text));
    this.#walk(seqs, (stored) => searches.forEach((search) => search.takeRequest(stored)));
    return searches.map(({ findings }) => findings);
  }

  searchReplies(text: string, seqs: number[]): Findings {
    const search = new Search(this.#record, text);
    this.#walk(seqs, (stored) => search.takeReply(stored));
    return search.findings;
  }

  /** Only here is a request read into items, and only the first of each trail. */
  describe(text: string, findings: Findings): Pick<TraceReport, 'trails' | 'blindSpots'> {
    const needle = new Needle(text);
    const tallies = [...findings.tallies.values()].toSorted((a, b) => FATES.indexOf(a.fate) - FATES.indexOf(b.fate));
    const trails = tallies.slice(0, MOST_TRAILS).flatMap(({ first, sessions, ...trail }) => {
      const stored = this.#record.exchange(first.exchange);
      const side = trail.fate === 'from_model' ? 'response' : 'request';
      return stored ? { ...trail, sessions: sessions.size, first: sightingIn(stored, side, first.place, needle) } : [];
    });
    return { trails, blindSpots: blindSpotsOf(findings, this.#record) };
  }

  #walk(seqs: number[], take: (stored: StoredExchange) => void): void {
    seqs.forEach((seq, index) => {
      const stored = this.#record.exchange(seq);
      if (stored) take(stored);
      if ((index + 1) % EXCHANGES_PER_NOTICE === 0) this.#onSearched(EXCHANGES_PER_NOTICE);
    });
  }
}
