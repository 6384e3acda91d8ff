import { FATES, type TraceReport } from '../contract/trace.ts';
import { chunkIdLimit } from '../record/erasure/chunk-use.ts';
import type { LongRead } from '../record/long-read.ts';
import { MessageReader } from '../record/message-reader.ts';
import { blindSpotsOf } from './blind-spots.ts';
import type { Findings } from './findings.ts';
import { Needle } from './needle.ts';
import { ReplySearch } from './reply-search.ts';
import { readRequest } from './request-reader.ts';
import { RequestSearch } from './request-search.ts';
import { sightingIn } from './sighting.ts';

const EXCHANGES_PER_NOTICE = 500;
/** These share a transaction, which spares each query the locking. It is too short to be in an erasure's way. */
const EXCHANGES_PER_READ = 50;
/** Enough for a second text, or a seam, to find the chunks that were just unpacked. */
const KEPT_BYTES = 2 * 1024 * 1024;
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
    const chunks = new MessageReader(this.#record.db, KEPT_BYTES);
    const idLimit = chunkIdLimit(this.#record.db);
    const searches = texts.map((text) => new RequestSearch(text, (id) => chunks.chunk(id), idLimit));
    this.#walk(seqs, (seq) => {
      const request = readRequest(this.#record, seq);
      if (request) for (const search of searches) search.take(request);
    });
    return searches.map(({ findings }) => findings);
  }

  searchReplies(text: string, seqs: number[]): Findings {
    const search = new ReplySearch(this.#record, text);
    this.#walk(seqs, (seq) => search.take(seq));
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

  #walk(seqs: number[], take: (seq: number) => void): void {
    const takeAll = this.#record.db.transaction((some: number[]) => some.forEach(take));
    for (let done = 0; done < seqs.length; done += EXCHANGES_PER_READ) {
      if (done > 0 && done % EXCHANGES_PER_NOTICE === 0) this.#onSearched(EXCHANGES_PER_NOTICE);
      takeAll(seqs.slice(done, done + EXCHANGES_PER_READ));
    }
  }
}
