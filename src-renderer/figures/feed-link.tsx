import type { ReactNode } from 'react';
import { showInFeed } from './figures-store.ts';

export function FeedLink({ terms, children }: { terms: string[]; children: ReactNode }): ReactNode {
  return (
    <button className="link" title="Show in the feed, resends included" onClick={() => showInFeed(...terms)}>
      {children}
    </button>
  );
}
