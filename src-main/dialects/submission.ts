import type { Item } from '../contract/exchange.ts';
import type { Submission } from '../contract/submission.ts';
import { content } from './items.ts';

/** An item whose text was too large to send has a size, but no text. */
export function submittedItems({ items }: Pick<Submission, 'items'>): Item[] {
  return items.map(({ kind, path, commit, content: given }, position) => ({
    ...(typeof given === 'string' ? content(kind, given) : { kind, text: '', ...given }),
    id: String(position),
    path,
    commit,
  }));
}
