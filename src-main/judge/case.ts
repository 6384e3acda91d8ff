import type { Item, Stage } from '../contract/exchange.ts';
import type { Policy } from '../contract/policy.ts';

/** By plugin, the ids of items that it is not handed. */
export type Excused = ReadonlyMap<string, ReadonlySet<string>>;

/** What is put before the plugins at one stage. */
export interface Case {
  /** The policy that it arrived under. */
  policy: Policy;
  stage: Stage;
  agent: string;
  session: string | null;
  items: readonly Item[];
  /** Why the items are not all there is. Such a case can be blocked, but never allowed. */
  unreadable?: string | undefined;
  /** What the user has allowed once. */
  excused?: Excused | undefined;
}
