import type { IncomingMessage } from 'node:http';
import type { Dialect, ReplyReading } from '../dialects/dialect.ts';
import { CUT_SHORT, readReply } from '../dialects/reply-reader.ts';
import { receiveBody } from '../proxy/body.ts';
import type { Downstream, Head } from '../proxy/downstream.ts';
import { headerValue, pairsOf } from '../proxy/headers.ts';
import type { Message } from '../record/message-writer.ts';
import type { HeldReply } from './held-reply.ts';
import { cannotRead, decode } from './reading.ts';

const REDIRECTS = 'it redirects the agent to an address that Gatehouse would not see. Set the provider to that address';

export interface ReceivedReply extends ReplyReading {
  message: Message;
  size: number;
  /** Why the connection ended before the reply did. */
  broken: string | undefined;
  /** The reply was cut, and what came of it has a call in it or cannot be shown not to. */
  mayHoldCutCall: boolean;
}

export function headOf(upstream: IncomingMessage): Head {
  return {
    status: upstream.statusCode ?? 502,
    statusText: upstream.statusMessage,
    headers: pairsOf(upstream.rawHeaders),
  };
}

/** Takes a reply in, into the hold or else straight to the agent. With no dialect, it is recorded but not read. */
export async function receiveReply(
  upstream: IncomingMessage,
  head: Head,
  dialect: Dialect | undefined,
  downstream: Downstream,
  held: HeldReply | undefined,
): Promise<ReceivedReply> {
  if (!held) downstream.sendHead(head);
  const { chunks, end, error } = await receiveBody(upstream, (chunk) =>
    held ? held.push(chunk) : downstream.send(chunk),
  );
  if (end === 'too_large') upstream.destroy();

  const { message, body, unreadable } = await decode(head.headers, chunks);
  let reading: ReplyReading = { items: [] };
  if (dialect && head.status >= 300 && headerValue(head.headers, 'location') !== undefined)
    reading.unreadable = REDIRECTS;
  else if (dialect) reading = body ? (held?.reader?.finish() ?? readReply(dialect, body)) : { items: [], unreadable };

  // An agent may hang up as soon as it has the last event, just before the provider closes.
  const agentHadItAll = downstream.left && dialect?.streaming !== undefined && reading.unreadable === undefined;
  const cause =
    end === 'too_large' ? 'it is over 128 MB' : error?.message === 'aborted' ? 'the connection closed' : error?.message;
  const broken = end === 'complete' || agentHadItAll ? undefined : cause;

  const hasCall = reading.items.some(({ kind }) => kind === 'tool_call' || kind === 'other');
  const readToTheCut = message.decoded === undefined && (reading.unreadable ?? CUT_SHORT) === CUT_SHORT;
  return {
    ...reading,
    message,
    size: (body ?? message.wire).length,
    broken,
    unreadable: dialect && cannotRead('reply', broken === undefined ? reading.unreadable : CUT_SHORT),
    mayHoldCutCall: (broken !== undefined || reading.unreadable === CUT_SHORT) && (hasCall || !readToTheCut),
  };
}
