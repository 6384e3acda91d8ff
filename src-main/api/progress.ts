import type { ServerResponse } from 'node:http';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import type { JobEvent } from '../contract/calls.ts';
import { messageOf } from '../contract/errors.ts';
import { openEventStream } from './events.ts';

/** Aborts once the answer is over, be it sent or its client gone. */
export function untilClosed(response: ServerResponse): AbortSignal {
  const closed = new AbortController();
  if (response.once('close', () => closed.abort()).closed) closed.abort();
  return closed.signal;
}

/** Answers with the server-sent events that `Calls.job` reads. */
export async function streamJob<Progress, Result>(
  response: ServerResponse,
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Response> {
  if (response.closed) return RESPONSE_ALREADY_SENT;
  const write = openEventStream(response);
  const send = (event: JobEvent<Progress, Result>): void => {
    if (!response.writableEnded) write([event]);
  };
  try {
    send({ result: await work((progress) => send({ progress })) });
  } catch (error) {
    send({ error: messageOf(error) });
  }
  response.end();
  return RESPONSE_ALREADY_SENT;
}
