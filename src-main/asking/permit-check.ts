import type { Stage } from '../contract/exchange.ts';
import type { ExchangeEntry, Stored } from '../record/entries.ts';
import { readPermit, type Permit } from './permit.ts';

/** Asked only where there is a permit. */
type WireDigest = () => string | undefined;

interface Underway {
  id: string;
  requestBody: WireDigest;
  /** The stages at which an armed plugin blocked it. */
  blocked: Set<Stage>;
  permits: Permit[];
}

/** For `verify`: each permit is the act key's and fits its exchange, and nothing blocked went on without one. */
export class PermitCheck {
  readonly #actKey: string | undefined;
  readonly #underway = new Map<number, Underway>();
  #underAnotherKey: string | undefined;
  /** A gap has lost entries, and a permit may have been one. */
  #lossy = false;

  constructor(actKey: string | undefined) {
    this.#actKey = actKey;
  }

  /** Takes the entries in order, and may name a problem. */
  take(entry: Stored, body: WireDigest): string | undefined {
    // A reset after the key was lost begins the acts again, under a new one.
    if (entry.type === 'act' && entry.seq === 1) this.#underAnotherKey = undefined;
    if (entry.type === 'gap' && entry.lostEntries > 0) this.#lossy = true;
    if (entry.type === 'request') {
      const { exchange, id } = entry;
      this.#underway.set(exchange, { id, requestBody: body, blocked: new Set(), permits: [] });
    }
    const isStep = entry.type === 'request' || entry.type === 'verdicts' || entry.type === 'response';
    return isStep ? this.#follow(entry, body) : undefined;
  }

  finish(): string | undefined {
    return this.#underAnotherKey && `the permit of exchange ${this.#underAnotherKey} was not signed with the act key`;
  }

  #follow(entry: Stored<ExchangeEntry>, body: WireDigest): string | undefined {
    const exchange = this.#underway.get(entry.exchange);
    if (!exchange) return undefined;
    for (const { stage, mode, decision } of entry.verdicts)
      if (mode === 'enforce' && decision === 'block') exchange.blocked.add(stage);

    if (entry.type === 'verdicts' && entry.question?.answer === 'allowed') {
      const permit = readPermit(entry.question.permit ?? '');
      if (!permit) return `the permit of exchange ${exchange.id} is missing, or was edited after it was signed`;
      if (permit.exchange !== exchange.id || permit.stage !== entry.question.stage)
        return `the permit of exchange ${exchange.id} was signed for another`;
      if (permit.key !== this.#actKey) this.#underAnotherKey ??= exchange.id;
      exchange.permits.push(permit);
    }
    if (entry.type !== 'response') return undefined;
    this.#underway.delete(entry.exchange);
    return releaseProblem(exchange, entry.outcome === 'forwarded' && !this.#lossy, body);
  }
}

function releaseProblem(
  { id, requestBody, blocked, permits }: Underway,
  forwarded: boolean,
  replyBody: WireDigest,
): string | undefined {
  for (const { stage, body } of permits) {
    // A body that was lost in a gap is reported as that.
    if (((stage === 'model.request' ? requestBody : replyBody)() ?? body) !== body)
      return `the permit of exchange ${id} was signed for other bytes than are recorded`;
    blocked.delete(stage);
  }
  return forwarded && blocked.size > 0 ? `exchange ${id} was blocked, and went on without a permit` : undefined;
}
