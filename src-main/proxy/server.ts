import { createServer, type IncomingMessage, type Server, type ServerOptions, type ServerResponse } from 'node:http';
import { MAX_HEADER_BYTES } from './headers.ts';
import { foreignCaller } from './loopback.ts';
import { refuse } from './refusal.ts';

export const SERVER_OPTIONS: ServerOptions = {
  maxHeaderSize: MAX_HEADER_BYTES,
  // Longer than clients keep an idle connection, so that we never close one just as it is reused.
  keepAliveTimeout: 15 * 60_000,
  requestTimeout: 0,
  // At the default, the socket is paused and resumed after each 64 KB of a request.
  highWaterMark: 1024 * 1024,
};

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => void;

/** Serves those who have us as their proxy, and not as their base URL. */
export interface ProxyClients {
  connect(request: IncomingMessage, early: Buffer): void;
  forward(request: IncomingMessage, response: ServerResponse): void;
}

export function createProxyServer(handle: RequestHandler, clients: ProxyClients): Server {
  const admit: RequestHandler = (request, response) => {
    if (!request.url?.startsWith('/')) return clients.forward(request, response);
    const message = foreignCaller(request.headers, request.socket.localPort);
    return message === undefined ? handle(request, response) : refuse(response, 403, message);
  };
  // With no `upgrade` listener, Node hands an upgrade over as an ordinary request.
  return createServer(SERVER_OPTIONS, admit).on('connect', (request, _socket, early) =>
    clients.connect(request, early),
  );
}
