// What an agent does with the HTTPS_PROXY and the CA that a run is given.
import { once } from 'node:events';
import http, { type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import tls from 'node:tls';
import { onTestFinished } from 'vitest';
import type { Gatehouse } from '../support/gatehouse.ts';

export async function answerTo(request: http.ClientRequest, body?: unknown) {
  const [response]: IncomingMessage[] = await once(request.end(JSON.stringify(body)), 'response');
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

export function proxyClient(url: string, ca?: string) {
  const { hostname: host, port, username, password } = new URL(url);
  const login = username ? { 'proxy-authorization': `Basic ${btoa(`${username}:${password}`)}` } : {};

  async function connect(path: string) {
    const request = http.request({ host, port, method: 'CONNECT', path, headers: login, agent: false });
    const [response, socket, early] = (await once(request.end(), 'connect')) as [IncomingMessage, Socket, Buffer];
    socket.on('error', () => {}).unshift(early);
    onTestFinished(() => void socket.destroy());
    return { status: response.statusCode, headers: response.headers, socket };
  }

  async function secure(servername: string, trusted = ca) {
    const socket = tls.connect({ socket: (await connect(`${servername}:443`)).socket, servername, ca: trusted });
    await once(socket, 'secureConnect');
    return socket;
  }

  /** A request on a connection that stays open for the next. */
  const over = (socket: Socket, path: string, headers: OutgoingHttpHeaders = {}, method = 'POST') =>
    http.request({ method, path, headers: { connection: 'keep-alive', ...headers }, createConnection: () => socket });

  return {
    connect,
    secure,
    over,
    post: async (servername: string, path: string, body: unknown, headers?: OutgoingHttpHeaders) =>
      answerTo(over(await secure(servername), path, headers), body),
    postPlain: (path: string, body: unknown) =>
      answerTo(http.request({ host, port, method: 'POST', path, headers: login, agent: false }), body),
  };
}

/** A run that asked for the proxy, as `gatehouse run --https-proxy` does. */
export async function startProxiedRun({ client, folder }: Gatehouse) {
  const { run } = await client.startRun('robot', folder);
  const access = await client.openHttpsProxy(run);
  return { run, ...access, ...proxyClient(access.url, access.certificate) };
}
