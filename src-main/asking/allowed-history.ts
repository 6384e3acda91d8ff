import { LRUCache } from 'lru-cache';
import type { Item } from '../contract/exchange.ts';
import { freshItems } from '../dialects/headline.ts';
import type { Excused } from '../judge/case.ts';
import { fingerprintOf } from '../judge/fingerprint.ts';
import { digestOf } from '../signing/digest.ts';
import { readPermit, type Permit, type Permitted } from './permit.ts';

const MOST_CONVERSATIONS = 1000;
const MOST_PERMITS_EACH = 200;
/** An agent shows its prompt to a side call just before the turn itself. */
const AFTER_SIDE_CALL_MS = 60_000;

export type Conversation = Pick<Permit, 'agent' | 'provider' | 'session'>;

export function conversationKey({ agent, provider, session }: Conversation): string {
  return JSON.stringify([agent, provider, session]);
}

export function callKey({ kind, name, callId }: Item): string | null {
  return kind === 'tool_call' && callId !== undefined ? digestOf(JSON.stringify([name, callId])) : null;
}

/**
 * What was allowed once comes back in every later request. The provider has it by then, so each permit excuses
 * one copy of its items in that conversation's requests. It excuses nothing in a reply, where a call would run.
 */
export class AllowedHistory {
  readonly #permits = new LRUCache<string, Permit[]>({ max: MOST_CONVERSATIONS });
  readonly #recorded: () => Promise<string[]>;
  readonly #actKey: () => string | undefined;
  #restored: Promise<void> | undefined;

  /** `recorded` gives the permits of earlier starts, oldest first. */
  constructor(recorded: () => Promise<string[]>, actKey: () => string | undefined) {
    this.#recorded = recorded;
    this.#actKey = actKey;
  }

  add(signed: string): void {
    const permit = readPermit(signed);
    if (!permit || permit.key !== this.#actKey()) return;
    const key = conversationKey(permit);
    const known = this.#permits.get(key) ?? [];
    if (known.some(({ exchange, stage }) => exchange === permit.exchange && stage === permit.stage)) return;
    this.#permits.set(key, [...known, permit].slice(-MOST_PERMITS_EACH));
  }

  async excused(conversation: Conversation, items: readonly Item[]): Promise<Excused | undefined> {
    await (this.#restored ??= this.#restore());
    const permits = this.#permits.get(conversationKey(conversation));
    return permits && copiesIn(items, permits, Date.now());
  }

  async #restore(): Promise<void> {
    // Without the record, the user is only asked again.
    for (const signed of await this.#recorded().catch(() => [])) this.add(signed);
  }
}

interface Grant extends Permitted {
  /** It also covers a copy that the model has not answered yet, as in a retry. */
  coversFresh: boolean;
}

export function copiesIn(items: readonly Item[], permits: readonly Permit[], now: number): Excused {
  const firstFresh = items.length - freshItems(items).length;
  const grants = permits.flatMap(({ session, sideCall, at, items: permitted }) => {
    // With no session to go by, the same words with nothing after them may well open another conversation.
    const coversFresh = session !== null || (sideCall && now - Date.parse(at) < AFTER_SIDE_CALL_MS);
    return permitted.map((each): Grant => ({ ...each, coversFresh }));
  });
  const byPlugin = [...Map.groupBy(grants, ({ plugin }) => plugin)];
  return new Map(byPlugin.map(([plugin, own]) => [plugin, spend(own, items, firstFresh)]));
}

/** Each grant is spent on the first item that it matches, so that one more copy is one more question. */
function spend(grants: Grant[], items: readonly Item[], firstFresh: number): Set<string> {
  const kinds = new Set(grants.map(({ kind }) => kind));
  const byMark = new Map<string | null, Grant[]>([
    ...Map.groupBy(grants, ({ fingerprint }) => fingerprint),
    ...Map.groupBy(grants, ({ call }) => call),
  ]);
  byMark.delete(null);
  const unspent = new Set(grants);
  const excused = new Set<string>();
  for (const [position, item] of items.entries()) {
    if (unspent.size === 0) break;
    if (!kinds.has(item.kind)) continue;
    const grant = [callKey(item), fingerprintOf(item)]
      .flatMap((mark) => byMark.get(mark) ?? [])
      .find((each) => unspent.has(each) && (each.coversFresh || position < firstFresh));
    if (grant && unspent.delete(grant)) excused.add(item.id);
  }
  return excused;
}
