import http, { type ClientRequest } from 'node:http';
import type { Socket } from 'node:net';
import { callbackify } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { HeaderPairs } from '../contract/exchange.ts';
import type { NetworkSettings } from '../contract/network.ts';
import { addressOf, type Address } from './address.ts';
import { Dialer, PROBE_AFTER_MS, type DialerOptions } from './dialer.ts';
import { MAX_HEADER_BYTES } from './headers.ts';
import { proxyRefusal } from './network-errors.ts';
import { proxyFor, type CompanyProxy } from './network-settings.ts';

/** We never retry, so an idle connection is dropped before a provider's load balancer would drop it under us. */
const IDLE_MS = 30_000;
const MAX_ORIGINS = 200;

export interface RequestHead {
  /** Only its origin counts. */
  base: URL;
  method: string;
  path: string;
  /** Without `Host`. */
  headers: HeaderPairs;
  /** How long the other end may stay silent before the request emits `timeout`. */
  silenceMs?: number;
}

/** The pooled connections to one origin. */
interface Pool {
  agent: http.Agent;
  /** The proxy that takes plain HTTP requests whole, where HTTPS would be tunnelled. */
  forwarder: CompanyProxy | undefined;
}

/** The way out under one set of proxy and CA settings. What they mean for an origin is worked out once. */
export class Network {
  readonly #settings: NetworkSettings;
  readonly #dialer: Dialer;
  readonly #pools = new LRUCache<string, Pool>({ max: MAX_ORIGINS, dispose: ({ agent }) => retire(agent) });

  constructor(settings: NetworkSettings, options: Omit<DialerOptions, 'caFiles'>) {
    this.#settings = settings;
    this.#dialer = new Dialer({ ...options, caFiles: settings.caFiles });
  }

  /** Throws a `NetworkError` if the settings are unusable. */
  request({ base, method, path, headers, silenceMs }: RequestHead): ClientRequest {
    const { agent, forwarder } = this.#poolFor(base);
    const flat = ['Host', base.host, ...headers.flat()];
    if (forwarder?.authorization) flat.push('Proxy-Authorization', forwarder.authorization);
    const request = http.request({
      agent,
      method,
      path: forwarder ? base.origin + path : path,
      headers: flat,
      maxHeaderSize: MAX_HEADER_BYTES,
      timeout: silenceMs ?? 0,
    });
    if (forwarder) {
      request.once('response', ({ statusCode }) => {
        if (statusCode !== 407) return;
        // Ahead of the caller's own listener, which would take this for the upstream's answer.
        request.emit('error', proxyRefusal(forwarder, statusCode));
        request.destroy();
      });
    }
    return request;
  }

  /** A bare connection, whose bytes are not ours to read. */
  async tunnel(target: Address): Promise<Socket> {
    // Some clients tunnel plain HTTP too, which is `HTTP_PROXY`'s to carry.
    return this.#dialer.open(target, false, proxyFor(this.#settings, target, target.port !== 80));
  }

  /** No connection made so far is used for another request. */
  forgetConnections(): void {
    this.#pools.clear();
  }

  #poolFor(base: URL): Pool {
    const known = this.#pools.get(base.origin);
    if (known) return known;
    const target = addressOf(base);
    const secure = base.protocol === 'https:';
    const proxy = proxyFor(this.#settings, target, secure);
    const forwarder = secure ? undefined : proxy;
    const agent = pooling(() =>
      forwarder ? this.#dialer.openProxy(forwarder) : this.#dialer.open(target, secure, proxy),
    );
    this.#pools.set(base.origin, { agent, forwarder });
    return { agent, forwarder };
  }
}

/** The agent only pools. Where a connection leads, and its TLS, are up to `open`. */
function pooling(open: () => Promise<Socket>): http.Agent {
  const agent = new http.Agent({ keepAlive: true, keepAliveMsecs: PROBE_AFTER_MS, timeout: IDLE_MS });
  const connect = callbackify(async () => (await open()).setTimeout(IDLE_MS));
  agent.createConnection = (_options, done): undefined => {
    if (done) connect(done);
  };
  return agent;
}

/** Replies under way go on, and their connections close afterwards. */
function retire(agent: http.Agent): void {
  agent.maxFreeSockets = 0;
  for (const socket of Object.values(agent.freeSockets).flat()) socket?.destroy();
}
