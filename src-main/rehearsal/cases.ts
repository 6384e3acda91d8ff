/** Turns a recorded exchange back into what live traffic put before the plugins, by the same readers and rules. */

import type { Submission } from '../contract/submission.ts';
import { dialectFor, isHousekeeping } from '../dialects/registry.ts';
import { readSafely } from '../dialects/reply-reader.ts';
import type { Dialect } from '../dialects/dialect.ts';
import { submittedItems } from '../dialects/submission.ts';
import { cannotRead } from '../exchange/reading.ts';
import { BROKE_OFF, readReceived } from '../exchange/reply.ts';
import type { Case } from '../judge/case.ts';
import { decodeText, parseJson } from '../outline/json.ts';
import { codingsOf } from '../proxy/codings.ts';
import { withoutQuery } from '../proxy/route.ts';
import { isPartlyErased, type ResponseEntry } from '../record/entries.ts';
import type { ReadMessage } from '../record/message-reader.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import type { Stopping } from './replayed.ts';

const UNDECODED = 'its compression could not be decoded';

export interface RecordedCase extends Pick<Case, 'stage' | 'items' | 'unreadable'> {
  stopping: Stopping;
}

/** None where live traffic judges nothing. `undefined` when the content was erased, edited or lost. */
export function casesOf(stored: StoredExchange): RecordedCase[] | undefined {
  const { request, response } = stored;
  if (!request) return undefined;
  const path = withoutQuery(request.path);
  const wasRefused = request.gate === 'model' && request.upstream === null;
  if (wasRefused || isHousekeeping(request.method, path, request.requestBytes)) return [];
  const sent = stored.message('request');
  if (!isWhole(sent)) return undefined;

  if (request.gate !== 'model') {
    const submission = parseJson(decodeText(sent.body)) as Submission;
    const { stage, unreadable } = submission;
    return [{ stage, items: submittedItems(submission), unreadable, stopping: 'by_fail_mode' }];
  }
  const dialect = dialectFor(request.method, path);
  const asked = requestCase(dialect, path, sent);
  const reply = stored.message('response');
  const status = response?.upstreamStatus ?? null;
  if (status === null ? reply === 'absent' : status >= 400) return [asked];
  if (!isWhole(reply) || !response) return undefined;
  return [asked, replyCase(dialect, response, reply)];
}

/** A message with an item taken out still reads, but is no longer what was sent. */
function isWhole(message: ReadMessage | string): message is ReadMessage {
  return typeof message !== 'string' && !isPartlyErased(message);
}

function requestCase(dialect: Dialect, path: string, { body, undecoded }: ReadMessage): RecordedCase {
  const { items, unreadable }: Pick<Case, 'items' | 'unreadable'> = undecoded
    ? { items: [], unreadable: UNDECODED }
    : readSafely(() => dialect.readRequest(body, path));
  return { stage: 'model.request', items, unreadable: cannotRead('request', unreadable), stopping: 'by_fail_mode' };
}

function replyCase(dialect: Dialect, entry: ResponseEntry, { headers, body, undecoded }: ReadMessage): RecordedCase {
  const received = {
    head: { status: entry.upstreamStatus ?? 0, statusText: undefined, headers },
    message: { headers, wire: body, decoded: codingsOf(headers).length > 0 ? body : undefined },
    ...(undecoded ? { unreadable: UNDECODED } : { body }),
    broken: entry.problem?.startsWith(BROKE_OFF) ? entry.problem : undefined,
  };
  const { items, unreadable, mayHoldCutCall } = readReceived(received, dialect, undefined, false);
  const stopping = entry.outcome === 'interrupted' ? 'never' : mayHoldCutCall ? 'always' : 'by_fail_mode';
  return { stage: 'model.response', items, unreadable, stopping };
}
