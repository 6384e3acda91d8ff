import { createHmac, randomBytes } from 'node:crypto';
import type { Verdict } from '../contract/exchange.ts';

/** Never stored. */
const PASSING_KEY = randomBytes(32);

/**
 * For a verdict that outlives its item. The violation gets an id that no guess at the item leads to, and that is
 * still the same in all its resends, so that it counts once and keeps its mark.
 */
export function unlinkViolations(verdict: Verdict, isErased: (item: string) => boolean): Verdict {
  const violations = verdict.violations?.map((tag) => {
    const { id, findings } = tag;
    const item = verdict.findings[findings[0] ?? 0]?.item;
    if (item !== undefined && !isErased(item)) return tag;
    return { id: createHmac('sha256', PASSING_KEY).update(id).digest('hex').slice(0, id.length), findings, reason: '' };
  });
  return violations ? { ...verdict, violations } : verdict;
}
