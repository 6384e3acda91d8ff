import { byteSize } from '../contract/amounts.ts';
import type { Item } from '../contract/exchange.ts';
import { callHeadline } from './call-headline.ts';

const LENGTH = 120;
/** Leaves room for the size of the result, so that a call reads the same with it and without. */
const CALL_LENGTH = LENGTH - 12;

const isFromTheAgent = ({ kind }: Item): boolean => kind === 'user_message' || kind === 'tool_result';

/** What the request adds to the conversation, in a line: a prompt, or the calls that it answers and with how much. */
export function requestHeadline(items: readonly Item[]): string | undefined {
  const fresh = freshItems(items);
  const results = fresh.filter(({ kind }) => kind === 'tool_result');
  if (results.length === 0) {
    const prompt = items.findLast(isFromTheAgent);
    return prompt && oneLine(prompt.text);
  }
  const answered = new Set(results.map(({ callId }) => callId));
  // Where calls have no ids, they are the last ones made.
  const calls = items.filter(({ kind, callId }) => kind === 'tool_call' && answered.has(callId)).slice(-results.length);
  const what = callsHeadline(calls) ?? oneLine(`Result of ${results[0]?.name ?? 'a tool'}`, CALL_LENGTH);
  return `${what}, ${byteSize(results.reduce((sum, { size }) => sum + size, 0))}`;
}

/** Whether a request brings a prompt or the results of calls. Agents add reminders of their own to results. */
export function requestCause(items: readonly Item[]): 'prompt' | 'result' | undefined {
  const fresh = freshItems(items).filter(isFromTheAgent);
  if (fresh.length === 0) return undefined;
  return fresh.some(({ kind }) => kind === 'tool_result') ? 'result' : 'prompt';
}

/** What the reply does, in a line. */
export function replyHeadline(items: readonly Item[]): string | undefined {
  const said = items.findLast(({ kind, size }) => kind === 'assistant_message' && size > 0);
  return callsHeadline(items.filter(({ kind }) => kind === 'tool_call')) ?? (said && oneLine(said.text));
}

export function freshItems(items: readonly Item[]): readonly Item[] {
  return items.slice(items.findLastIndex(({ kind }) => kind === 'assistant_message' || kind === 'tool_call') + 1);
}

function callsHeadline([first, ...others]: readonly Item[]): string | undefined {
  if (!first) return undefined;
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return oneLine(callHeadline(first), CALL_LENGTH - more.length) + more;
}

export function oneLine(text: string, length = LENGTH): string {
  const line = text
    .slice(0, 4 * LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
  return (line.length > length ? `${line.slice(0, length - 1)}…` : line).toWellFormed();
}
