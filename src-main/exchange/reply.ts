import type { IncomingMessage } from 'node:http';
import type { Item } from '../contract/exchange.ts';
import type { Dialect, ReplyReading } from '../dialects/dialect.ts';
import { replyHeadline } from '../dialects/headline.ts';
import { CUT_SHORT, readReply, type StreamReader } from '../dialects/reply-reader.ts';
import { receiveBody } from '../proxy/body.ts';
import type { Head } from '../proxy/downstream.ts';
import { headerValue, pairsOf } from '../proxy/headers.ts';
import type { ResponseFacts } from './ledger.ts';
import { cannotRead, decode, type Decoded } from './reading.ts';

export const BROKE_OFF = "The provider's reply broke off";
const REDIRECTS = 'it redirects the agent to an address that Gatehouse would not see. Set the provider to that address';

export interface ReceivedReply extends Decoded {
  head: Head;
  /** Why the connection ended before the reply did. */
  broken: string | undefined;
}

export interface ReadReply extends ReplyReading, Pick<ReceivedReply, 'broken'> {
  /** The reply was cut, and what came of it has a call in it or cannot be shown not to. */
  mayHoldCutCall: boolean;
}

export function headOf({ statusCode = 502, statusMessage, rawHeaders }: IncomingMessage): Head {
  return { status: statusCode, statusText: statusMessage, headers: pairsOf(rawHeaders) };
}

export async function receiveReply(
  upstream: IncomingMessage,
  head: Head,
  onChunk: (chunk: Buffer) => void,
): Promise<ReceivedReply> {
  const { chunks, end, error } = await receiveBody(upstream, onChunk);
  let broken = error?.message === 'aborted' ? 'the connection closed' : error?.message;
  if (end === 'too_large') {
    upstream.destroy();
    broken = 'it is over 128 MB';
  }
  return { ...(await decode(head.headers, chunks)), head, broken };
}

/** `readAlong` has seen the whole stream already. `agentLeft` excuses a connection that closed after the last event. */
export function readReceived(
  reply: ReceivedReply,
  dialect: Dialect,
  readAlong: StreamReader | undefined,
  agentLeft: boolean,
): ReadReply {
  const { head, body, message } = reply;
  let reading: ReplyReading = { items: [], unreadable: reply.unreadable };
  if (head.status >= 300 && headerValue(head.headers, 'location') !== undefined) reading.unreadable = REDIRECTS;
  else if (body) reading = readAlong?.liveBytes ? readAlong.finish() : readReply(dialect, body);

  const agentHadItAll = agentLeft && dialect.streaming !== undefined && reading.unreadable === undefined;
  const broken = agentHadItAll ? undefined : reply.broken;
  const isCut = broken !== undefined || reading.unreadable === CUT_SHORT;
  const readToTheCut = message.decoded === undefined && (reading.unreadable ?? CUT_SHORT) === CUT_SHORT;
  const hasCall = reading.items.some(({ kind }) => kind === 'tool_call' || kind === 'other');
  return {
    ...reading,
    broken,
    unreadable: cannotRead('reply', isCut ? CUT_SHORT : reading.unreadable),
    // Compression that does not decode may be cut, and a client could still get a call out of it.
    mayHoldCutCall: body === undefined || (isCut && (hasCall || !readToTheCut)),
  };
}

export function factsOfReceived({ head, body, message }: ReceivedReply): Omit<ResponseFacts, 'outcome'> {
  return { upstreamStatus: head.status, responseBytes: (body ?? message.wire).length };
}

export function factsOfRead({ items, usage, broken, unreadable }: ReadReply): Omit<ResponseFacts, 'outcome'> {
  const problem = broken === undefined ? unreadable : `${BROKE_OFF}: ${broken}`;
  return {
    usage: usage ?? null,
    headline: replyHeadline(items) ?? null,
    tools: toolsCalled(items),
    problem: problem === undefined ? null : `${problem}.`,
  };
}

function toolsCalled(items: readonly Item[]): string[] {
  const calls = items.filter(({ kind }) => kind === 'tool_call');
  return [...new Set(calls.map(({ name = '' }) => name.slice(0, 100).toWellFormed()))].slice(0, 50);
}
