import type { AuditEvent } from '../contract/figures.ts';
import type { Snapshot } from './snapshot.ts';
import { sightingsIn } from './violations.ts';

/** Every violation in the record, once. After the first time, only exchanges with new entries are read. */
export class FirstSightings {
  readonly #byViolation = new Map<string, AuditEvent>();
  #read = 0;

  /** Oldest first. */
  all(record: Snapshot): AuditEvent[] {
    const changed =
      this.#read === 0
        ? { sql: 'TRUE', values: [] }
        : { sql: 'seq IN (SELECT exchange FROM entries NOT INDEXED WHERE seq > ?)', values: [this.#read] };
    for (const exchange of record.blocked(changed)) {
      for (const sighting of sightingsIn(exchange)) {
        const first = this.#byViolation.get(sighting.id);
        if (!first || sighting.seq < first.seq) this.#byViolation.set(sighting.id, sighting);
      }
    }
    this.#read = record.end;
    return [...this.#byViolation.values()].sort((a, b) => a.seq - b.seq);
  }
}
