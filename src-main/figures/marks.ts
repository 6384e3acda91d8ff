import { GatehouseError } from '../contract/errors.ts';
import { guardrailName, type MarkedViolation, type MarkRequest, type Violation } from '../contract/figures.ts';
import type { MarkEntry } from '../record/entries.ts';
import type { Snapshot } from './snapshot.ts';
import { violationsIn } from './violations.ts';

interface Placed {
  violation: Violation;
  place: Omit<MarkEntry, 'type' | 'falsePositive'>;
}

/** The marks in force. An entry only points at a violation, so nothing is left of it once its exchange is erased. */
export class Marks {
  readonly #byViolation = new Map<string, MarkEntry>();

  take(record: Snapshot, entry: MarkEntry): void {
    const found = placedIn(record, entry.of).find(
      ({ place }) => place.stage === entry.stage && place.plugin === entry.plugin && place.position === entry.position,
    );
    if (!found) return;
    if (entry.falsePositive) this.#byViolation.set(found.violation.id, entry);
    else this.#byViolation.delete(found.violation.id);
  }

  on<Kind extends Violation>(violation: Kind): Kind & MarkedViolation {
    return { ...violation, falsePositive: this.#byViolation.has(violation.id) };
  }

  ofExchange(record: Snapshot, exchange: string): MarkedViolation[] {
    return placedInKnown(record, exchange).map(({ violation }) => this.on(violation));
  }

  /** The violations that a request means, and the entries that carry it out. What is already so needs none. */
  plan(record: Snapshot, exchange: string, request: MarkRequest): { meant: MarkedViolation[]; entries: MarkEntry[] } {
    const { falsePositive } = request;
    const all = placedInKnown(record, exchange);
    const meant = all.filter(({ violation }) => isMeant(violation, request));
    if (meant.length === 0) {
      const cause = all.length === 0 ? `No plugin blocked exchange ${exchange}` : 'No finding is like that';
      throw new GatehouseError('invalid', `${cause}, so there is nothing to mark. See \`gatehouse show ${exchange}\`.`);
    }
    const entries = new Map<string, MarkEntry>();
    for (const { violation, place } of meant) {
      const marked = this.#byViolation.get(violation.id);
      if (falsePositive === (marked !== undefined)) continue;
      // Taking a mark back points where the mark did, so that erasing another exchange cannot revive it.
      const { of, stage, plugin, position } = marked ?? place;
      entries.set(violation.id, { type: 'mark', of, stage, plugin, position, falsePositive });
    }
    return { meant: meant.map(({ violation }) => ({ ...violation, falsePositive })), entries: [...entries.values()] };
  }
}

function isMeant(violation: Violation, { violation: id, item, guardrail }: MarkRequest): boolean {
  return (
    (id === undefined || id === violation.id) &&
    (item === undefined || item === violation.item) &&
    (guardrail === undefined || [violation.guardrail, guardrailName(violation)].includes(guardrail.toLowerCase()))
  );
}

function placedInKnown(record: Snapshot, typed: string): Placed[] {
  const exchange = typed.toLowerCase();
  if (record.db.prepare('SELECT 1 FROM exchanges WHERE id = ?').get(exchange)) return placedIn(record, exchange);
  throw new GatehouseError('not_found', `There is no exchange "${typed}". See \`gatehouse log\`.`);
}

function placedIn(record: Snapshot, of: string): Placed[] {
  const [exchange] = record.blocked({ sql: 'id = ?', values: [of] });
  return (exchange?.verdicts ?? []).flatMap((verdict) =>
    violationsIn(verdict).map((violation, position) => ({
      violation,
      place: { of, stage: verdict.stage, plugin: verdict.plugin, position },
    })),
  );
}
