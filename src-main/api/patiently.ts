import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import { messageOf } from '../contract/errors.ts';

/** Clients give up on an answer that is silent for five minutes. */
const QUIET_MS = 120_000;

/** Answers with JSON. If the work takes long, spaces go first, and a failure can then only be told in the body. */
export async function patiently(context: Context, work: Promise<object>, quietMs = QUIET_MS): Promise<Response> {
  const awhile = (of: Promise<object>): Promise<object | null> =>
    Promise.race([of, sleep(quietMs, null, { ref: false })]);
  const prompt = await awhile(work);
  if (prompt) return context.json(prompt);

  const outcome = work.catch((error: unknown) => ({ error: messageOf(error) }));
  context.header('content-type', 'application/json');
  return stream(context, async (body) => {
    do await body.write(' ');
    while (!(await awhile(outcome)));
    await body.write(JSON.stringify(await outcome));
  });
}
