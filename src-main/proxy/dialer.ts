import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import net, { type Socket } from 'node:net';
import tls from 'node:tls';
import { authorityOf, withoutRootDot, type Address } from './address.ts';
import { badCertificate, proxyDown, proxyRefusal } from './network-errors.ts';
import type { CompanyProxy } from './network-settings.ts';
import { loadTrust, type Trust } from './trust.ts';

/** After this much quiet, TCP probes find out whether the other end is still there. */
export const PROBE_AFTER_MS = 15_000;

export interface DialerOptions {
  caFiles: readonly string[];
  /** How long each step may take: the connection, the proxy's answer, a handshake. */
  deadlineMs: number;
  onSocket: (socket: Socket) => void;
}

/** Opens connections: direct or through a proxy, plain or with verified TLS. */
export class Dialer {
  readonly #options: DialerOptions;
  #trust: Trust | undefined;

  constructor(options: DialerOptions) {
    this.#options = options;
  }

  async open(target: Address, secure: boolean, proxy?: CompanyProxy): Promise<Socket> {
    const socket = await (proxy ? this.#tunnel(proxy, target) : this.#connect(target));
    return secure ? this.#secure(socket, target.host) : socket;
  }

  openProxy(proxy: CompanyProxy): Promise<Socket> {
    return this.open(proxy, proxy.secure).catch((error: unknown) => Promise.reject(proxyDown(proxy, error)));
  }

  async #connect({ host, port }: Address): Promise<Socket> {
    const socket = net.connect({ host, port, noDelay: true, keepAlive: true, keepAliveInitialDelay: PROBE_AFTER_MS });
    this.#options.onSocket(socket);
    await this.#inTime(socket, once(socket, 'connect'));
    return socket;
  }

  async #tunnel(proxy: CompanyProxy, target: Address): Promise<Socket> {
    const socket = await this.openProxy(proxy);
    const path = authorityOf(target);
    const headers = { Host: path, ...(proxy.authorization && { 'Proxy-Authorization': proxy.authorization }) };
    const request = http.request({ method: 'CONNECT', path, headers, createConnection: () => socket });
    // Node would add "Connection: close", on which some proxies end the tunnel.
    request.removeHeader('connection');
    const [{ statusCode = 0 }, , early] = (await this.#inTime(socket, once(request.end(), 'connect')).catch(
      (error: unknown) => Promise.reject(proxyDown(proxy, error)),
    )) as [IncomingMessage, Socket, Buffer];
    if (statusCode < 200 || statusCode > 299) {
      socket.destroy();
      throw proxyRefusal(proxy, statusCode);
    }
    socket.unshift(early);
    return socket;
  }

  async #secure(plain: Socket, host: string): Promise<Socket> {
    const { context, unreadableFiles } = (this.#trust ??= loadTrust(this.#options.caFiles));
    const socket = tls.connect({
      socket: plain,
      host,
      ...(net.isIP(host) === 0 && { servername: withoutRootDot(host) }),
      secureContext: context,
      // Not left to the default, which an environment variable can switch off.
      rejectUnauthorized: true,
    });
    try {
      await this.#inTime(socket, once(socket, 'secureConnect'));
      return socket;
    } catch (error) {
      if (!socket.authorizationError) throw error;
      // The user may mend the file, and should not have to restart.
      this.#trust = undefined;
      throw badCertificate(host, error, unreadableFiles);
    }
  }

  async #inTime<T>(socket: Socket, step: Promise<T>): Promise<T> {
    const { deadlineMs } = this.#options;
    const timer = setTimeout(() => socket.destroy(new Error(`no answer within ${deadlineMs / 1000} s`)), deadlineMs);
    const closed = Promise.withResolvers<never>();
    const onClose = (): void => closed.reject(new Error('the connection closed'));
    // The socket's next owner listens for errors, but there is a moment between owners.
    socket.on('error', () => {}).once('close', onClose);
    try {
      return await Promise.race([step, closed.promise]);
    } finally {
      clearTimeout(timer);
      socket.off('close', onClose);
    }
  }
}
