import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { TLSSocket } from 'node:tls';
import { warn } from '../../home/log.ts';
import type { Network } from '../network.ts';
import { refuse } from '../refusal.ts';
import { assignRoute, withoutQuery } from '../route.ts';
import { SERVER_OPTIONS, type RequestHandler } from '../server.ts';
import type { Grant } from './grants.ts';
import { passOn, responseOn } from './pass-on.ts';
import { closestProvider, type Provider } from './providers.ts';

export interface OpenedHostsOptions {
  /** Takes a request into an exchange. */
  exchange: RequestHandler;
  /** Whether a path is known to carry no model traffic. */
  isFeatureCall: (path: string, providers: readonly Provider[]) => boolean;
  networkOf: (run: string) => Network;
}

/** A run's connection to a provider's host. */
export interface Opening {
  grant: Grant;
  /** As the agent asked for it. No `Host` header changes it. */
  origin: URL;
  providers: readonly Provider[];
}

/** Reads the requests inside tunnels to providers, and sends each into an exchange or past it. */
export class OpenedHosts {
  readonly #options: OpenedHostsOptions;
  readonly #openings = new WeakMap<Socket, Opening>();
  /** It listens on no port: its connections come from `open`. */
  readonly #server = createServer(SERVER_OPTIONS, (request, response) => this.#inTunnel(request, response));

  constructor(options: OpenedHostsOptions) {
    this.#options = options;
    this.#server.on('upgrade', (request, socket, early) => {
      socket.on('error', () => {}).unshift(early);
      this.#inTunnel(request, responseOn(request), request.headers.upgrade);
    });
  }

  open(tunnel: Socket, opening: Opening): void {
    const socket = opening.origin.protocol === 'https:' ? answerAsHost(tunnel, opening) : tunnel;
    this.#openings.set(socket, opening);
    this.#server.emit('connection', socket);
  }

  handle(request: IncomingMessage, response: ServerResponse, opening: Opening, target: string, upgrade?: string): void {
    const { grant, origin, providers } = opening;
    const { exchange, isFeatureCall, networkOf } = this.#options;
    if (isFeatureCall(withoutQuery(target), providers)) {
      return passOn(request, response, { network: networkOf(grant.run), base: origin, path: target, upgrade });
    }
    // The exchange turns a WebSocket down. With any other upgrade, it would miss the body.
    if (upgrade !== undefined && upgrade.toLowerCase() !== 'websocket') {
      return refuse(response, 400, 'Gatehouse speaks only HTTP/1.1 to a provider. Send no Upgrade header.');
    }
    const provider = closestProvider(providers, target)?.name ?? '';
    assignRoute(request, { agent: grant.agent, run: grant.run, provider, target, origin });
    exchange(request, response);
  }

  #inTunnel(request: IncomingMessage, response: ServerResponse, upgrade?: string): void {
    const opening = this.#openings.get(request.socket);
    if (opening && request.url?.startsWith('/')) this.handle(request, response, opening, request.url, upgrade);
    else refuse(response, 400, 'Inside a tunnel, Gatehouse takes a path and not a whole URL.');
  }
}

function answerAsHost(tunnel: Socket, { grant, origin }: Opening): TLSSocket {
  const socket = new TLSSocket(tunnel, {
    isServer: true,
    secureContext: grant.identity.context,
    ALPNProtocols: ['http/1.1'],
  });
  // The agent will only say that a certificate is bad, and not whose.
  const explain = (): void =>
    warn(`${grant.agent} broke off TLS to ${origin.host}. If it distrusts the local CA, run it without --https-proxy.`);
  return socket.once('error', explain).once('secure', () => socket.off('error', explain));
}
