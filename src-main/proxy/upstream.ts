import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import type { HeaderPairs } from '../contract/exchange.ts';
import { endToEnd, headerValue, without } from './headers.ts';

/** We never retry, so an idle connection is dropped before a provider's load balancer would drop it under us. */
const IDLE_MS = 30_000;
const MAX_HEADER_BYTES = 128 * 1024;

export interface UpstreamRequest {
  base: URL;
  method: string;
  /** Path and query, appended to the base as they came. */
  target: string;
  headers: HeaderPairs;
  body: readonly Buffer[];
  /** How long the upstream may stay silent, before its head or within its body. */
  silenceMs: number;
}

export interface UpstreamCall {
  /** Settles when the request has left, or never will. */
  sent: Promise<void>;
  reply: Promise<IncomingMessage>;
  cancel(): void;
}

export class Upstreams {
  readonly #http = new http.Agent({ keepAlive: true, timeout: IDLE_MS });
  readonly #https = new https.Agent({ keepAlive: true, timeout: IDLE_MS });

  call({ base, method, target, headers, body, silenceMs }: UpstreamRequest): UpstreamCall {
    const secure = base.protocol === 'https:';
    const { hostname, port } = urlToHttpOptions(base);
    const path = base.pathname.replace(/\/$/, '') + target;
    const request = (secure ? https : http).request({
      agent: secure ? this.#https : this.#http,
      hostname,
      port,
      method,
      path: path.startsWith('/') ? path : `/${path}`,
      headers: outgoingHeaders(base, headers, body).flat(),
      maxHeaderSize: MAX_HEADER_BYTES,
      timeout: silenceMs,
      // Not left to the default, which an environment variable can switch off.
      rejectUnauthorized: true,
    });

    let answer: IncomingMessage | undefined;
    request.once('timeout', () => (answer ?? request).destroy(new Error('it stayed silent for too long')));
    const sent = new Promise<void>((resolve) => request.once('finish', resolve).once('close', resolve));
    const reply = new Promise<IncomingMessage>((resolve, reject) => {
      request.on('error', reject).once('response', (message) => resolve((answer = message)));
    });

    request.cork();
    for (const chunk of body) request.write(chunk);
    request.end();
    return { sent, reply, cancel: () => request.destroy(new Error('the call was cancelled')) };
  }

  close(): void {
    this.#http.destroy();
    this.#https.destroy();
  }
}

function outgoingHeaders(base: URL, received: HeaderPairs, body: readonly Buffer[]): HeaderPairs {
  const headers: HeaderPairs = [['Host', base.host], ...without(endToEnd(received), 'host')];
  const size = body.reduce((sum, chunk) => sum + chunk.length, 0);
  const wasChunked = headerValue(received, 'transfer-encoding') !== undefined;
  if ((size > 0 || wasChunked) && headerValue(headers, 'content-length') === undefined) {
    headers.push(['Content-Length', String(size)]);
  }
  return headers;
}
