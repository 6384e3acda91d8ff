/** Carries traffic that is neither read nor recorded. */

import { ServerResponse, type ClientRequest, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { pipeline } from 'node:stream';
import type { HeaderPairs } from '../../contract/exchange.ts';
import { endToEnd, pairsOf, without } from '../headers.ts';
import { describeUnreachable } from '../network-errors.ts';
import type { Network } from '../network.ts';
import { refuse } from '../refusal.ts';

/** Joins two connections until both have ended, or either breaks. */
export function splice(one: Socket, other: Socket): void {
  carry(one, other);
  carry(other, one);
}

/** Not `pipeline`, which drops what a slow reader has yet to take when the other side closes. */
function carry(from: Socket, to: Socket): void {
  if (from.destroyed) return void to.destroy();
  from.on('error', () => to.destroy()).once('close', () => to.resume().destroySoon());
  from.pipe(to);
}

/** Node hands over a CONNECT or an upgrade as a bare socket. This is the one answer that it gets, unless it is taken. */
export function responseOn(request: IncomingMessage): ServerResponse {
  const response = new ServerResponse(request);
  response.shouldKeepAlive = false;
  response.assignSocket(request.socket);
  return response.once('finish', () => request.socket.destroySoon());
}

/** Streams one request to `base`, and its answer back. */
export function passOn(
  request: IncomingMessage,
  response: ServerResponse,
  way: { network: Network; base: URL; path: string; upgrade?: string | undefined },
): void {
  const { network, base, path, upgrade } = way;
  const headers: HeaderPairs = without(endToEnd(pairsOf(request.rawHeaders)), 'host');
  if (request.headers['transfer-encoding']) headers.push(['Transfer-Encoding', 'chunked']);
  if (upgrade) headers.push(['Connection', 'Upgrade'], ['Upgrade', upgrade]);
  const fail = (error: unknown): void => {
    if (!response.headersSent) refuse(response, 502, describeUnreachable(base.origin, error));
    else if (!response.writableEnded) response.destroy();
  };

  let outgoing: ClientRequest;
  try {
    outgoing = network.request({ base, method: request.method ?? 'GET', path, headers });
  } catch (error) {
    return fail(error);
  }
  outgoing.on('error', fail).once('response', (reply) => {
    try {
      relayReply(reply, response);
    } catch (error) {
      fail(error);
    }
  });
  outgoing.once('upgrade', (reply, upstream, early) => {
    if (upgrade) return switchProtocols(reply, upstream, early, request.socket);
    upstream.destroy();
    fail(new Error('it switched protocols unasked'));
  });
  response.once('close', () => response.writableEnded || outgoing.destroy());
  if (upgrade) outgoing.end();
  else request.pipe(outgoing);
}

/** Throws if the head is one that HTTP does not allow. */
function relayReply(reply: IncomingMessage, response: ServerResponse): void {
  response.sendDate = false;
  response.writeHead(reply.statusCode ?? 502, reply.statusMessage, endToEnd(pairsOf(reply.rawHeaders)).flat());
  response.flushHeaders();
  pipeline(reply, response, () => {});
}

/** Only after a 101: a connection that still speaks HTTP could carry a model request next. */
function switchProtocols(reply: IncomingMessage, upstream: Socket, early: Buffer, client: Socket): void {
  const lines = pairsOf(reply.rawHeaders).map(([name, value]) => `${name}: ${value}\r\n`);
  client.write(`HTTP/1.1 101 ${reply.statusMessage}\r\n${lines.join('')}\r\n`, 'latin1');
  upstream.setTimeout(0).unshift(early);
  splice(client, upstream);
}
