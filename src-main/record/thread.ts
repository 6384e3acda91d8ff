/** Calls the methods of an object that lives in a worker thread. */

import { addAbortListener } from 'node:events';
import { parentPort, Worker, type Transferable } from 'node:worker_threads';
import { GatehouseError, messageOf, type ErrorCode } from '../contract/errors.ts';

const YOUNG_GENERATION_MB = 12;

type Methods<Api> = { [Name in keyof Api]: (...args: never[]) => unknown };

interface Call {
  id: number;
  method: string;
  args: unknown[];
}

type Answer = { id: number; result: unknown } | { id: number; code: ErrorCode; message: string } | { notice: unknown };

export class Thread<Api extends Methods<Api>, Notice = never> {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<unknown>>();
  #nextId = 0;
  #ended: GatehouseError | undefined;

  constructor(file: string, workerData: unknown, onNotice?: (notice: Notice) => void, youngMb = YOUNG_GENERATION_MB) {
    this.#worker = new Worker(file, { workerData, resourceLimits: { maxYoungGenerationSizeMb: youngMb } })
      .on('message', (answer: Answer) => {
        if ('notice' in answer) return onNotice?.(answer.notice as Notice);
        const waiting = this.#waiting.get(answer.id);
        this.#waiting.delete(answer.id);
        if ('result' in answer) waiting?.resolve(answer.result);
        else waiting?.reject(new GatehouseError(answer.code, answer.message));
      })
      .on('error', (error) => this.#end(messageOf(error)))
      .on('exit', () => this.#end('it was stopped'));
  }

  get ended(): boolean {
    return this.#ended !== undefined;
  }

  call<Name extends keyof Api & string>(
    method: Name,
    args: Parameters<Api[Name]>,
    transfer: Transferable[] = [],
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    if (this.#ended) return Promise.reject(this.#ended);
    const waiting = Promise.withResolvers<unknown>();
    const id = this.#nextId++;
    this.#waiting.set(id, waiting);
    this.#worker.postMessage({ id, method, args } satisfies Call, transfer);
    return waiting.promise as Promise<Awaited<ReturnType<Api[Name]>>>;
  }

  async terminate(): Promise<void> {
    await this.#worker.terminate();
  }

  /** Ends it when the signal aborts, or now if that is past. */
  endOn(signal: AbortSignal): this {
    const listening = addAbortListener(signal, () => void this.terminate());
    this.#worker.once('exit', () => listening[Symbol.dispose]());
    return this;
  }

  /** Ends it once it has answered what it was asked. */
  async retire(): Promise<void> {
    await Promise.allSettled([...this.#waiting.values()].map(({ promise }) => promise));
    await this.terminate();
  }

  #end(cause: string): void {
    this.#ended ??= new GatehouseError('unavailable', `The record's thread ended: ${cause}`);
    for (const { reject } of this.#waiting.values()) reject(this.#ended);
    this.#waiting.clear();
  }
}

/** The worker's side. Calls are answered in order, except that one which returns a promise lets others pass. */
export function serveThread<Api extends Methods<Api>>(api: Api): void {
  parentPort?.on('message', ({ id, method, args }: Call) => {
    const fail = (error: unknown): void => {
      const known = error instanceof GatehouseError;
      const message = known ? error.message : `The record cannot be read: ${messageOf(error)}.`;
      answer({ id, code: known ? error.code : 'unavailable', message });
    };
    try {
      const result = api[method as keyof Api](...(args as never[]));
      if (result instanceof Promise) result.then((value: unknown) => answer({ id, result: value })).catch(fail);
      else answer({ id, result });
    } catch (error) {
      fail(error);
    }
  });
}

export function notifyParent(notice: unknown): void {
  answer({ notice });
}

function answer(message: Answer): void {
  parentPort?.postMessage(message);
}
