import type { IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../contract/errors.ts';
import type { Submission, SubmissionResult } from '../contract/submission.ts';
import { withRoomyHeaps } from '../home/heap.ts';
import { warn } from '../home/log.ts';
import { LARGE_BODY } from '../outline/memory.ts';
import type { ExchangeContext } from './context.ts';
import { runExchange } from './exchange.ts';
import { runSubmission } from './submission.ts';

/** The exchanges under way. */
export class Traffic {
  readonly #context: ExchangeContext;
  readonly #running = new Set<Promise<void>>();

  constructor(context: ExchangeContext) {
    this.#context = context;
  }

  get inFlight(): number {
    return this.#running.size;
  }

  /** The same handling, with some of its parts replaced. */
  variant(replace: (context: ExchangeContext) => Partial<ExchangeContext>): Traffic {
    return new Traffic({ ...this.#context, ...replace(this.#context) });
  }

  handle(request: IncomingMessage, response: ServerResponse): void {
    const run = (): Promise<void> => runExchange(this.#context, request, response);
    // A body counts towards the heap's limit, and a large one would set off a full collection every turn.
    this.#track(Number(request.headers['content-length']) > LARGE_BODY ? withRoomyHeaps(run) : run());
  }

  submit(submission: Submission, body: Uint8Array): Promise<SubmissionResult> {
    return new Promise((resolve, reject) => {
      const running = runSubmission(this.#context, submission, body, resolve);
      running.catch(reject);
      this.#track(running);
    });
  }

  async drain(patienceMs: number): Promise<void> {
    await Promise.race([Promise.all(this.#running), setTimeout(patienceMs, undefined, { ref: false })]);
  }

  #track(exchange: Promise<void>): void {
    const running = exchange
      .catch((error: unknown) => warn(`An exchange could not be recorded: ${messageOf(error)}`))
      .finally(() => this.#running.delete(running));
    this.#running.add(running);
  }
}
