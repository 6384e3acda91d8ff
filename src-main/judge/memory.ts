import { LRUCache } from 'lru-cache';
import type { Finding, Item } from '../contract/exchange.ts';

const MAX_TEXTS = 50_000;
const MAX_ANSWERS_PER_TEXT = 32;
const MAX_POSITIONS = 50_000;

/** An item's findings, without its position. None means that it was allowed. */
export type Answer = readonly Omit<Finding, 'item'>[];

type Sight = Pick<Item, 'digest' | 'kind' | 'name' | 'path'>;

interface Remembered {
  /** The stage, agent and guardrails. */
  scope: string;
  aspect: string;
  answer: Answer;
}

/**
 * What one `perItem` plugin, with one pin and one set of settings, has said. Keyed by the digest string
 * itself, which a resent item shares, so that looking up a long history builds and hashes no new keys.
 */
export class Memory {
  readonly #byDigest = new LRUCache<string, Remembered[]>({ max: MAX_TEXTS });
  /** By position, so that a resent history is passed over without a look-up for each item. */
  readonly #clearedInThread = new LRUCache<string, Sight[]>({
    maxSize: MAX_POSITIONS,
    sizeCalculation: ({ length }): number => length + 100,
  });

  /** The items other than those that were cleared at the same position of this thread, and how to note these too. */
  newIn(thread: string, items: readonly Item[]): { items: Item[]; noteCleared: () => void } {
    const cleared = this.#clearedInThread.get(thread)?.slice(0, items.length) ?? [];
    const fresh: [position: number, item: Item][] = [];
    items.forEach((item, position) => looksAlike(item, cleared[position]) || fresh.push([position, item]));
    return {
      items: fresh.map(([, item]) => item),
      noteCleared: (): void => {
        for (const [position, { digest, kind, name, path }] of fresh) cleared[position] = { digest, kind, name, path };
        this.#clearedInThread.set(thread, cleared);
      },
    };
  }

  recall(scope: string, digest: string, aspect: string): Answer | undefined {
    return this.#byDigest.get(digest)?.find((each) => each.aspect === aspect && each.scope === scope)?.answer;
  }

  remember(scope: string, digest: string, aspect: string, answer: Answer): void {
    const others = this.#byDigest.get(digest)?.slice(0, MAX_ANSWERS_PER_TEXT - 1) ?? [];
    this.#byDigest.set(digest, [{ scope, aspect, answer }, ...others]);
  }
}

function looksAlike({ digest, kind, name, path }: Item, seen: Sight | undefined): boolean {
  return digest === seen?.digest && kind === seen.kind && name === seen.name && path === seen.path;
}
