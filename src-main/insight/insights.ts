import { missCause } from './cache-miss.ts';
import { turnChanges } from './changes.ts';
import { exchangeView, itemImage, itemText, laterResults, stepPage } from './exchange-view.ts';
import { sessionTokens } from './session-tokens.ts';

/** Each takes the record and one question, and runs in the record's reader thread. */
export const INSIGHTS = {
  view: exchangeView,
  steps: stepPage,
  results: laterResults,
  text: itemText,
  image: itemImage,
  changes: turnChanges,
  miss: missCause,
  tokens: sessionTokens,
};

export type Insights = typeof INSIGHTS;
