import type { Verdict } from '../contract/exchange.ts';
import type { Draft } from './drafts.ts';
import { bareResponse, type ExchangeEntry, type Write } from './entries.ts';
import { summarize } from './summary.ts';

/** What finishes an exchange that its service left open. A verdict that never came is an error, never an allow. */
export function closingWrites(entries: readonly ExchangeEntry[], left: Draft | undefined): Write[] {
  // A crash can fall between an entry's commit and the dropping of its draft.
  const draft = entries.some(({ type }) => type === 'response') ? undefined : left;
  const summary = summarize(draft ? [...entries, draft.entry] : entries);
  if (!summary) return [];
  const { seq: exchange, outcome, awaiting } = summary;
  const writes: Write[] = draft ? [draft] : [];
  if (outcome === 'pending') {
    writes.push({
      entry: { ...bareResponse(exchange, 'interrupted'), problem: 'Gatehouse stopped during this exchange.' },
    });
  }
  if (awaiting.length > 0) {
    const reason = 'Gatehouse stopped before the plugin answered';
    const verdicts = awaiting.map((seat): Verdict => ({ ...seat, decision: 'error', reason, findings: [], ms: 0 }));
    writes.push({ entry: { type: 'verdicts', exchange, verdicts, awaiting: [] } });
  }
  return writes;
}
