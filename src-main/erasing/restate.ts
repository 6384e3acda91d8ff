/** An entry cannot be edited. So an exchange that held an item is erased, and entered again without it. */

import { ERASED } from '../contract/erasing.ts';
import type { Item, Side, Verdict } from '../contract/exchange.ts';
import { replyHeadline, requestHeadline } from '../dialects/headline.ts';
import { unlinkViolations } from '../figures/unlink.ts';
import { objectOf } from '../outline/json.ts';
import { intactEntry } from '../record/chain.ts';
import type { Restatement, Stored } from '../record/entries.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { parsedContainer, rewriteDocuments } from './rewrite.ts';
import { itsQuotes } from './rules.ts';
import { NOTHING_LEFT, scrub, type Scrubbed } from './scrub.ts';
import type { Wanted } from './wanted.ts';

/** An entry's fields that may hold anyone's words. The rest are names, numbers and digests. */
const FREE_TEXT = new Set(['headline', 'problem', 'stopMessage', 'reason', 'note', 'path']);

type Change = Scrubbed & { before: Item[] };
type Changes = Record<Side, Change | undefined>;

export function restateWithout(wanted: Wanted, stored: StoredExchange): Restatement[] {
  const changes = { request: changeOf(wanted, stored, 'request'), response: changeOf(wanted, stored, 'response') };
  const mayQuote = stored.summary().verdicts.some((verdict) => speaksOfErased(verdict, changes));
  const quotes = itsQuotes(wanted);

  return stored.rows.flatMap((row): Restatement[] => {
    const entry = intactEntry(row);
    if (!entry) return [];
    const { message } = entry;
    const change = entry.type === 'request' || entry.type === 'response' ? changes[entry.type] : undefined;
    if (change) renewHeadline(entry, change);
    if ('verdicts' in entry) entry.verdicts = entry.verdicts.map((verdict) => withoutReasons(verdict, changes));
    if (entry.type === 'response' && mayQuote) entry.stopMessage &&= ERASED;
    rewriteDocuments([entry], { text: (text, key) => (FREE_TEXT.has(key) ? quotes.text(text, key) : text) });

    const restated = { ...entry, restates: row.seq };
    if (!change)
      return [{ entry: restated, kept: message && row.chunks ? { message, chunks: row.chunks } : undefined }];
    const earlier = Array.isArray(message?.erased) ? message.erased : [];
    const erased = change.erased === 'all' ? 'all' : [...new Set([...earlier, ...change.erased])];
    return [{ entry: restated, remains: { message: { headers: change.headers, wire: change.body }, erased } }];
  });
}

function changeOf(wanted: Wanted, stored: StoredExchange, side: Side): Change | undefined {
  const message = stored.message(side);
  if (message === 'absent' || message === 'erased') return undefined;
  // What cannot be read cannot be searched, and this exchange is known to hold the item.
  if (message === 'edited' || message.undecoded) return { ...NOTHING_LEFT, before: [] };
  const readItems = (body: Buffer): Item[] => stored.items(side, { ...message, body });
  const before = readItems(message.body);
  if (!wanted.isIn(message, before)) return undefined;
  const body = stored.request?.gate === 'model' ? message.body : withoutHeadline(message.body);
  return { ...scrub(wanted, { ...message, body }, readItems), before };
}

/** A hand-off brings its own headline, which is the beginning of its prompt. */
function withoutHeadline(submission: Buffer): Buffer {
  const fields = objectOf(parsedContainer(submission.toString().replace(/^\ufeff/, '')));
  return Buffer.from(JSON.stringify({ ...fields, headline: ERASED }));
}

/** A headline is a shortened item, which no search for the whole would find. */
function renewHeadline(entry: Stored, { before, items, erased }: Change): void {
  if (entry.type !== 'request' && entry.type !== 'response') return;
  const headlineOf = entry.type === 'request' ? requestHeadline : replyHeadline;
  const [was, is] = [headlineOf(before), headlineOf(items)];
  const isSubmission = entry.type === 'request' && entry.gate !== 'model';
  if (isSubmission || erased === 'all' || was !== is) entry.headline &&= is ?? ERASED;
}

function erasedFor({ stage }: Verdict, changes: Changes): ((item: string) => boolean) | undefined {
  const change = changes[stage === 'model.response' ? 'response' : 'request'];
  return change && ((item): boolean => change.erased === 'all' || change.erased.includes(item));
}

function speaksOfErased(verdict: Verdict, changes: Changes): boolean {
  const isErased = erasedFor(verdict, changes);
  if (!isErased || verdict.decision === 'skipped') return false;
  return verdict.findings.length === 0 || verdict.findings.some(({ item }) => isErased(item));
}

/** A plugin may quote any part of what it judged. Its decision, guardrail and confidence stay. */
function withoutReasons(verdict: Verdict, changes: Changes): Verdict {
  const isErased = erasedFor(verdict, changes);
  if (!isErased || !speaksOfErased(verdict, changes)) return verdict;
  const findings = verdict.findings.map((finding) => {
    const { reason: _reason, span: _span, ...rest } = finding;
    return isErased(finding.item) ? rest : finding;
  });
  return unlinkViolations({ ...verdict, reason: verdict.reason && ERASED, findings }, isErased);
}
