import { createParser } from 'eventsource-parser';
import { ERROR_CODE_HEADER, PASSPHRASE_HEADER, type Endpoints } from './api.ts';
import { GatehouseError, type ErrorCode } from './errors.ts';

interface Answer extends Pick<Response, 'ok' | 'json'> {
  headers: Pick<Headers, 'get'>;
}

interface Question {
  method: string;
  headers: Record<string, string>;
  body: string | Blob | undefined;
  signal: AbortSignal | undefined;
}

/** As much of `fetch` as a call for JSON needs. */
export type JsonFetch<Result extends Answer = Answer> = (url: string, question: Question) => Promise<Result>;

export interface ClientOptions extends Pick<Endpoints, 'control' | 'token'> {
  /** Called when a change needs the passphrase. Resolving to nothing gives up. */
  askPassphrase?: (why: string) => Promise<string | undefined>;
  jsonFetch?: JsonFetch;
}

interface Call {
  body?: unknown;
  signal?: AbortSignal | undefined;
  passphrase?: string;
}

/** Long work tells of its progress, and then of one of the other two. */
export type JobEvent<Progress, Result> = { progress: Progress } | { result: Result } | { error: string };

export interface Watching<Progress> {
  onProgress?: (progress: Progress) => void;
  /** Aborting cancels the work. */
  signal?: AbortSignal;
}

/** How every part of the client reaches the control API. Failures are thrown as `GatehouseError`. */
export class Calls {
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    this.#options = options;
  }

  async json<Result>(method: string, path: string, body?: unknown): Promise<Result> {
    return (await (await this.#send(this.#options.jsonFetch ?? fetch, method, path, { body })).json()) as Result;
  }

  /** Delivers each event until the service closes the stream. Rejects when aborted or cut off. */
  async stream(path: string, onEvent: (event: never) => void, signal?: AbortSignal, body?: unknown): Promise<void> {
    const response = await this.send(body === undefined ? 'GET' : 'POST', path, { signal, body });
    const parser = createParser({ onEvent: ({ data }) => onEvent(JSON.parse(data) as never) });
    await response.body
      ?.pipeThrough(new TextDecoderStream())
      .pipeTo(new WritableStream({ write: (text: string): void => parser.feed(text) }));
  }

  async job<Progress, Result>(path: string, body: object, { onProgress, signal }: Watching<Progress>): Promise<Result> {
    const end: { result?: Result; error?: string } = {};
    const take = (event: JobEvent<Progress, Result>): void => {
      if ('progress' in event) onProgress?.(event.progress);
      else Object.assign(end, event);
    };
    await this.stream(path, take, signal, body);
    if (end.result !== undefined) return end.result;
    throw new GatehouseError('unavailable', end.error ?? 'The answer was cut off. Gatehouse may have stopped.');
  }

  send(method: string, path: string, call: Call = {}): Promise<Response> {
    return this.#send(fetch, method, path, call);
  }

  async #send<Result extends Answer>(
    through: JsonFetch<Result>,
    method: string,
    path: string,
    call: Call,
  ): Promise<Result> {
    const { control, token, askPassphrase } = this.#options;
    const headers: Record<string, string> = { authorization: `Bearer ${token}` };
    if (call.body !== undefined) headers['content-type'] = 'application/json';
    if (call.passphrase !== undefined) headers[PASSPHRASE_HEADER] = encodeURIComponent(call.passphrase);
    const response = await through(`${control}/api${path}`, {
      method,
      headers,
      body: call.body instanceof Blob ? call.body : JSON.stringify(call.body),
      signal: call.signal,
    });
    if (response.ok) return response;

    const code = (response.headers.get(ERROR_CODE_HEADER) ?? 'unavailable') as ErrorCode;
    const { error } = (await response.json()) as { error: string };
    if (code === 'passphrase_required' && call.passphrase === undefined) {
      const passphrase = await askPassphrase?.(error);
      if (passphrase !== undefined) return this.#send(through, method, path, { ...call, passphrase });
    }
    throw new GatehouseError(code, error);
  }
}

export function route(literals: TemplateStringsArray, ...segments: string[]): string {
  return String.raw(literals, ...segments.map(encodeURIComponent));
}

export function queryString(values: Record<string, string | number | undefined>): string {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(values)) if (value !== undefined) query.set(key, String(value));
  return `?${query.toString()}`;
}
