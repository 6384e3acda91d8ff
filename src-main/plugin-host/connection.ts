import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import type { ZodType } from 'zod';
import type { Manifest } from '../contract/manifest.ts';
import { describeIssues } from '../contract/schema-errors.ts';
import { parseJson } from '../outline/json.ts';
import { rpcMessageSchema } from './answers.ts';
import { describeSpawnError, killPlugin, spawnPlugin } from './child.ts';
import { lineOf, LineSplitter } from './lines.ts';

const MAX_LINE_BYTES = 32 * 1024 * 1024;
const EXIT_GRACE_MS = 500;

export interface ConnectionEvents {
  onStderr(text: string): void;
  /** Once: the process takes no more calls, and should be replaced. */
  onFailure(cause: string): void;
}

/** JSON-RPC with one plugin process. A failed call rejects with a cause that reads on from "the plugin failed:". */
export class Connection {
  /** Settles when the process has ended. */
  readonly ended: Promise<void>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #events: ConnectionEvents;
  readonly #calls = new Map<unknown, PromiseWithResolvers<unknown>>();
  #nextId = 1;
  #retired = false;

  constructor(run: Manifest['run'], folder: string, events: ConnectionEvents) {
    this.#events = events;
    const child = (this.#child = spawnPlugin(run, folder));
    const lines = new LineSplitter(MAX_LINE_BYTES);
    child.stdout.on('data', (chunk: Buffer) => {
      const complete = lines.push(chunk);
      if (!complete) this.#abort('it wrote a line of over 32 MB');
      for (const line of complete ?? []) if (!child.stdout.destroyed) this.#receive(line);
    });
    child.stderr.setEncoding('utf8').on('data', (text: string) => events.onStderr(text));
    // A broken pipe is only the echo of an exit, which is reported below.
    child.stdin.on('error', () => {});
    child.on('error', (error) => this.#abort(describeSpawnError(run, error)));
    // Its own children could hold the pipes open for ever.
    child.once('exit', () => {
      killPlugin(child);
      setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), EXIT_GRACE_MS).unref();
    });
    this.ended = new Promise((resolve) => {
      child.once('close', (code, signal) => {
        this.#fail(signal ? `it was ended by ${signal}` : `it exited with code ${code}`);
        resolve();
      });
    });
  }

  async call<Result>(method: string, params: unknown, schema: ZodType<Result>, timeoutMs: number): Promise<Result> {
    if (this.#retired) throw new Error('it is restarting');
    const id = this.#nextId++;
    const call = Promise.withResolvers<unknown>();
    this.#child.stdin.write(lineOf({ jsonrpc: '2.0', id, method, params }));
    this.#calls.set(id, call);
    const timer = setTimeout(() => call.reject(this.#retire(`it did not answer within ${timeoutMs} ms`)), timeoutMs);
    try {
      const { data, error } = schema.safeParse(await call.promise);
      if (error) throw this.#retire(`its answer to ${method} is malformed (${describeIssues(error)})`);
      return data;
    } finally {
      clearTimeout(timer);
      this.#calls.delete(id);
      if (this.#retired && this.#calls.size === 0) this.#kill();
    }
  }

  /** Closes stdin, which asks the plugin to leave, and ends it if it lingers. */
  async close(): Promise<void> {
    this.#retired = true;
    this.#child.stdin.end();
    const timer = setTimeout(() => this.#kill(), EXIT_GRACE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  #receive(line: string): void {
    const message = parseLine(line);
    if (!message) {
      this.#events.onStderr(`Not a JSON-RPC message on stdout: ${line.slice(0, 200)}\n`);
      return this.#abort('it wrote something other than JSON-RPC to stdout. Logs belong on stderr');
    }
    if (message.method !== undefined) return;
    const call = this.#calls.get(message.id);
    if (!call && !this.#retired) return this.#abort('it answered a call that was not made');
    if (message.error) call?.reject(new Error(message.error.message));
    else call?.resolve(message.result);
  }

  /** Calls in flight may still be answered, so one slow item does not fail the other agents' exchanges. */
  #retire(cause: string): Error {
    if (!this.#retired) {
      this.#retired = true;
      this.#events.onFailure(cause);
    }
    return new Error(cause);
  }

  #fail(cause: string): void {
    const error = this.#retire(cause);
    for (const call of this.#calls.values()) call.reject(error);
  }

  #abort(cause: string): void {
    this.#fail(cause);
    this.#child.stdout.destroy();
    this.#kill();
  }

  /** Once it has exited, its id may be another process's. */
  #kill(): void {
    if (this.#child.exitCode === null && this.#child.signalCode === null) killPlugin(this.#child);
  }
}

function parseLine(line: string): ReturnType<typeof rpcMessageSchema.parse> | undefined {
  try {
    return rpcMessageSchema.parse(parseJson(line));
  } catch {
    return undefined;
  }
}
