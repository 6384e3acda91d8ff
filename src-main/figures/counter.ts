import type { AuditEvent, Figures, MarkedViolation, MarkRequest } from '../contract/figures.ts';
import { isErasing } from '../record/erasure/flag.ts';
import { FirstSightings } from './first-sightings.ts';
import { Marks } from './marks.ts';
import { PluginTallies } from './plugin-tallies.ts';
import { Scope, type Narrowing } from './scope.ts';
import { Snapshot } from './snapshot.ts';
import { sumUp } from './sum-up.ts';
import { sightingsIn } from './violations.ts';

class Caches {
  readonly marks = new Marks();
  readonly sightings = new FirstSightings();
  readonly tallies = new PluginTallies();
  /** The newest entry that was looked at for marks and tombstones. */
  end = 0;
}

/** Answers from the record's entries, in a thread of its own. What it remembers is in memory only. */
export class Counter {
  readonly #folder: string;
  #caches = new Caches();

  constructor(folder: string) {
    this.#folder = folder;
  }

  figures(narrowing: Narrowing): Figures {
    return this.#read((record) => {
      const scope = new Scope(record, narrowing);
      return sumUp(scope, this.#eventsIn(record, scope), this.#caches.tallies.within(record, scope));
    });
  }

  events(narrowing: Narrowing, last: number): AuditEvent[] {
    return this.#read((record) => {
      const events = this.#eventsIn(record, new Scope(record, narrowing));
      return events.slice(Math.max(0, events.length - last));
    });
  }

  violations(exchange: string): MarkedViolation[] {
    return this.#read((record) => this.#caches.marks.ofExchange(record, exchange));
  }

  planMarks(exchange: string, request: MarkRequest): ReturnType<Marks['plan']> {
    return this.#read((record) => this.#caches.marks.plan(record, exchange, request));
  }

  /** The ids of a session's violations in the exchanges before this `seq`. */
  seenBefore(agent: string, session: string | null, seq: number): Set<string> {
    return this.#read((record) => {
      const ids = new Set<string>();
      const earlier = { sql: 'session IS ? AND agent = ? AND seq < ?', values: [session, agent, seq] };
      for (const exchange of record.blocked(earlier)) for (const { id } of sightingsIn(exchange)) ids.add(id);
      return ids;
    });
  }

  #eventsIn(record: Snapshot, scope: Scope): AuditEvent[] {
    const { sightings, marks } = this.#caches;
    return sightings
      .all(record)
      .filter(({ seq }) => scope.positionOf(seq) !== -1)
      .map((event) => marks.on(event));
  }

  #read<Result>(work: (record: Snapshot) => Result): Result {
    // A tombstone comes before its erasure, so what is counted in between must not be kept.
    const erasingBefore = isErasing(this.#folder);
    const record = new Snapshot(this.#folder);
    try {
      this.#catchUp(record);
      return work(record);
    } finally {
      record.close();
      if (erasingBefore || isErasing(this.#folder)) this.#caches = new Caches();
    }
  }

  #catchUp(record: Snapshot): void {
    const notes = record.notesAfter(this.#caches.end);
    if (this.#caches.end > 0 && notes.some(({ type }) => type === 'tombstone')) {
      this.#caches = new Caches();
      return this.#catchUp(record);
    }
    for (const note of notes) if (note.type === 'mark') this.#caches.marks.take(record, note);
    this.#caches.end = record.end;
  }
}
