// A client that, unlike `fetch`, sends and returns exactly the bytes and headers that it is given.
import { request, type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http';

export interface SendOptions {
  method?: string;
  /** A flat list of names and values is sent as it stands, and must include `Host`. */
  headers?: OutgoingHttpHeaders | string[];
  signal?: AbortSignal;
  /** Called with all the bytes so far: once for the head, then for each chunk. */
  onData?: (soFar: Buffer) => void;
}

export interface Received {
  status: number | undefined;
  statusText: string | undefined;
  headers: IncomingHttpHeaders;
  rawHeaders: string[];
  bytes: Buffer;
  text: string;
  /** False when the connection broke before the response's end. */
  complete: boolean;
}

/** A body that is not bytes or a string goes as JSON. */
export function send(url: string, body: unknown, options: SendOptions = {}): Promise<Received> {
  const { method = 'POST', headers = {}, signal, onData } = options;
  const payload =
    body === undefined || typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body);
  return new Promise((resolve, reject) => {
    const all = Array.isArray(headers) ? headers : { 'content-type': 'application/json', ...headers };
    const outgoing = request(url, { method, headers: all, signal, agent: false }, (response) => {
      const chunks: Buffer[] = [];
      onData?.(Buffer.alloc(0));
      response.on('data', (chunk) => {
        chunks.push(chunk);
        onData?.(Buffer.concat(chunks));
      });
      response.on('error', () => {});
      response.on('close', () => {
        const bytes = Buffer.concat(chunks);
        const { statusCode: status, statusMessage: statusText, rawHeaders, complete } = response;
        resolve({ status, statusText, headers: response.headers, rawHeaders, bytes, text: String(bytes), complete });
      });
    });
    outgoing.on('error', reject).end(payload);
  });
}
