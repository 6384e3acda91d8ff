import { LRUCache } from 'lru-cache';
import type { Finding } from '../contract/exchange.ts';

const MAX_TEXTS = 50_000;
const MAX_ANSWERS_PER_TEXT = 32;

/** An item's findings, without its position. None means that it was allowed. */
export type Answer = readonly Omit<Finding, 'item'>[];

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

  recall(scope: string, digest: string, aspect: string): Answer | undefined {
    return this.#byDigest.get(digest)?.find((each) => each.aspect === aspect && each.scope === scope)?.answer;
  }

  remember(scope: string, digest: string, aspect: string, answer: Answer): void {
    const others = this.#byDigest.get(digest)?.slice(0, MAX_ANSWERS_PER_TEXT - 1) ?? [];
    this.#byDigest.set(digest, [{ scope, aspect, answer }, ...others]);
  }
}
