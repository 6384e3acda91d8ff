import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { foreignCaller } from './loopback.ts';

const MAX_HEADER_BYTES = 128 * 1024;
/** Longer than clients keep an idle connection, so that we never close one just as it is reused. */
const KEEP_ALIVE_MS = 15 * 60_000;

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => void;

export function createProxyServer(handle: RequestHandler): Server {
  const admit: RequestHandler = (request, response) => {
    const message = foreignCaller(request.headers, request.socket.localPort);
    if (message === undefined) return handle(request, response);
    response.writeHead(403, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify({ type: 'error', error: { type: 'permission_error', message } }));
  };
  // With no `upgrade` listener, Node hands an upgrade over as an ordinary request.
  return createServer({ maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: 0 }, admit);
}
