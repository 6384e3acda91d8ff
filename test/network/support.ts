// A company's network on loopback: a CA, TLS servers under made-up names, and a proxy that alone can find them.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import net, { type AddressInfo, type Server, type Socket } from 'node:net';
import { join } from 'node:path';
import tls from 'node:tls';
import { onTestFinished } from 'vitest';
import { scratchFolder, startGatehouse, type GatehouseOptions } from '../support/gatehouse.ts';

export const PROXY_PASSWORD = 'pr0xy/p@ss:word';
export const PROXY_LOGIN = `alice:${encodeURIComponent(PROXY_PASSWORD)}`;
export const PROXY_AUTHORIZATION = `Basic ${btoa(`alice:${PROXY_PASSWORD}`)}`;

/** Listens on loopback until the test ends, and keeps every connection that it got. */
export async function listen(server: Server) {
  const connections: Socket[] = [];
  server.on('connection', (socket) => connections.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    for (const socket of connections) socket.destroy();
  };
  onTestFinished(close);
  return { port: (server.address() as AddressInfo).port, connections, close };
}

/** A CA, and a certificate from it for `*.corp.test`, `*.elsewhere.test` and localhost. Made by OpenSSL, not by us. */
export function companyCa() {
  const cwd = scratchFolder();
  const request = (...args: string[]) =>
    execFileSync('openssl', 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'.split(' ').concat(args), {
      cwd,
      stdio: 'pipe',
    });
  request('-subj', '/CN=Company CA', '-keyout', 'ca.key', '-out', 'ca.pem');
  request(
    ...'-subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key'.split(' '),
    ...'-addext basicConstraints=CA:FALSE -addext'.split(' '),
    'subjectAltName=DNS:*.corp.test,DNS:*.elsewhere.test,DNS:localhost',
  );
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  return {
    file: join(cwd, 'ca.pem'),
    pem: read('ca.pem'),
    server: { key: read('server.key'), cert: read('server.pem') },
  };
}

function splice(client: Socket, upstream: Socket) {
  client.pipe(upstream).pipe(client);
  upstream.on('error', () => client.destroy());
  client.on('error', () => {}).on('close', () => upstream.destroy());
}

/** Puts TLS in front of a plain server. */
export function tlsFront(port: number, identity: tls.TlsOptions) {
  return listen(tls.createServer(identity, (socket) => splice(socket, net.connect(port, '127.0.0.1'))));
}

/** Asks for a password, and leads only to `routes`: loopback ports by `host:port`. With `identity` it speaks TLS. */
export async function companyProxy(routes: Record<string, number>, identity?: tls.TlsOptions) {
  const asked: string[] = [];
  const refusal = (request: IncomingMessage, port: number | undefined) => {
    asked.push(`${request.method} ${request.url}`);
    if (request.headers['proxy-authorization'] !== PROXY_AUTHORIZATION) return 407;
    return port === undefined ? 403 : undefined;
  };
  const server = identity ? https.createServer(identity) : http.createServer();
  server.on('connect', (request: IncomingMessage) => {
    const port = routes[request.url ?? ''];
    const status = refusal(request, port);
    if (status) return void request.socket.end(`HTTP/1.1 ${status} No\r\nContent-Length: 0\r\n\r\n`);
    request.socket.write('HTTP/1.1 200 OK\r\n\r\n');
    splice(request.socket, net.connect(port, '127.0.0.1'));
  });
  server.on('request', (request: IncomingMessage, response: http.ServerResponse) => {
    const url = new URL(request.url ?? '');
    const port = routes[`${url.hostname}:${url.port || 80}`];
    const status = refusal(request, port);
    if (status) return void response.writeHead(status).end();
    const { 'proxy-authorization': _, ...headers } = request.headers;
    const options = { host: '127.0.0.1', port, method: request.method, path: url.pathname + url.search, headers };
    const onward = http.request(options, (reply) => reply.pipe(response.writeHead(reply.statusCode!, reply.headers)));
    request.pipe(onward.on('error', () => response.destroy()));
  });
  const listening = await listen(server);
  const address = `${identity ? 'localhost' : '127.0.0.1'}:${listening.port}`;
  return { ...listening, asked, routes, address, url: `${identity ? 'https' : 'http'}://${PROXY_LOGIN}@${address}` };
}

type Company = { ca: ReturnType<typeof companyCa>; proxy: Awaited<ReturnType<typeof companyProxy>> };

export const companyEnv = ({ ca, proxy }: Company) => ({
  HTTPS_PROXY: proxy.url,
  HTTP_PROXY: proxy.url,
  NODE_EXTRA_CA_CERTS: ca.file,
});

/** Gatehouse, whose provider `anthropic` is the mock at https://api.corp.test. The mock is at http://plain.corp.test too. */
export async function startInCompany(
  serviceEnv: (company: Company) => Record<string, string> = companyEnv,
  options: GatehouseOptions = {},
) {
  const company = { ca: companyCa(), proxy: await companyProxy({}) };
  const gatehouse = await startGatehouse({ ...options, env: serviceEnv(company) });
  const front = await tlsFront(gatehouse.provider.port, company.ca.server);
  Object.assign(company.proxy.routes, {
    'api.corp.test:443': front.port,
    'plain.corp.test:80': gatehouse.provider.port,
  });
  await gatehouse.client.setProvider('anthropic', 'https://api.corp.test');
  return { ...company, gatehouse, front };
}
