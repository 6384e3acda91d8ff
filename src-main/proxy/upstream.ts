import type { ClientRequest, IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import type { HeaderPairs } from '../contract/exchange.ts';
import type { NetworkSettings } from '../contract/network.ts';
import { endToEnd, headerValue, without } from './headers.ts';
import { layOver, networkSettingsIn, withoutOwnProxy } from './network-settings.ts';
import { NetworkWatch } from './network-watch.ts';
import { Network } from './network.ts';

const CONNECT_DEADLINE_MS = 20_000;
const MAX_NETWORKS = 32;

export interface UpstreamRequest {
  base: URL;
  method: string;
  /** Path and query, appended to the base as they came. */
  target: string;
  headers: HeaderPairs;
  body: readonly Buffer[];
  /** How long the upstream may stay silent, before its head or within its body. */
  silenceMs: number;
  /** The settings of the shell that started the run, if this request belongs to one. */
  shell?: NetworkSettings | undefined;
}

export interface UpstreamCall {
  /** Settles when the request has left, or with `false` when it never will. */
  sent: Promise<boolean>;
  reply: Promise<IncomingMessage>;
  cancel(): void;
}

export class Upstreams {
  /** The proxy's own port, once it listens. */
  ownPort = 0;
  readonly #service: NetworkSettings;
  readonly #deadlineMs: number;
  /** By their settings, so that runs from like shells share connections. */
  readonly #networks = new LRUCache<string, Network>({
    max: MAX_NETWORKS,
    dispose: (network) => network.forgetConnections(),
  });
  readonly #keys = new WeakMap<NetworkSettings, string>();
  readonly #watch = new NetworkWatch(() => this.#networks.forEach((network) => network.forgetConnections()));

  constructor(env = process.env, deadlineMs = CONNECT_DEADLINE_MS) {
    this.#service = networkSettingsIn(env);
    this.#deadlineMs = deadlineMs;
  }

  /** The service may have been started without the variables that a run's shell has. */
  networkFor(shell = this.#service): Network {
    this.#watch.checkClock();
    const known = this.#networks.get(this.#keys.get(shell) ?? '');
    if (known) return known;

    const settings = layOver(withoutOwnProxy(this.#service, this.ownPort), withoutOwnProxy(shell, this.ownPort));
    const key = JSON.stringify(settings);
    const network =
      this.#networks.get(key) ??
      new Network(settings, { deadlineMs: this.#deadlineMs, onSocket: (socket) => this.#watch.add(socket) });
    this.#keys.set(shell, key);
    this.#networks.set(key, network);
    return network;
  }

  call({ base, method, target, headers, body, silenceMs, shell }: UpstreamRequest): UpstreamCall {
    const path = base.pathname.replace(/\/$/, '') + target;
    try {
      const request = this.networkFor(shell).request({
        base,
        method,
        path: path.startsWith('/') ? path : `/${path}`,
        headers: outgoingHeaders(headers, body),
        silenceMs,
      });
      return send(request, body);
    } catch (error) {
      return { sent: Promise.resolve(false), reply: Promise.reject(error), cancel: () => {} };
    }
  }

  close(): void {
    this.#watch.destroyAll();
  }
}

function send(request: ClientRequest, body: readonly Buffer[]): UpstreamCall {
  let answer: IncomingMessage | undefined;
  request.once('timeout', () => (answer ?? request).destroy(new Error('it stayed silent for too long')));
  const sent = new Promise<boolean>((resolve) =>
    request.once('finish', () => resolve(true)).once('close', () => resolve(false)),
  );
  const reply = Promise.withResolvers<IncomingMessage>();
  request.on('error', reply.reject).once('response', (message) => reply.resolve((answer = message)));
  // Node closes with no error when an upstream switches protocols unasked.
  request.once('close', () => answer ?? reply.reject(new Error('it closed the connection without a reply')));

  request.cork();
  for (const chunk of body) request.write(chunk);
  request.end();
  const cancel = (): void => {
    const error = new Error('the call was cancelled');
    // A request that still waits for its connection would say so only once it has one.
    reply.reject(error);
    request.destroy(error);
  };
  return { sent, reply: reply.promise, cancel };
}

function outgoingHeaders(received: HeaderPairs, body: readonly Buffer[]): HeaderPairs {
  const headers = without(endToEnd(received), 'host');
  const size = body.reduce((sum, chunk) => sum + chunk.length, 0);
  const wasChunked = headerValue(received, 'transfer-encoding') !== undefined;
  if ((size > 0 || wasChunked) && headerValue(headers, 'content-length') === undefined) {
    headers.push(['Content-Length', String(size)]);
  }
  return headers;
}
