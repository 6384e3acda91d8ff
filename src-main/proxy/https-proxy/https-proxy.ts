import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { HttpsProxyAccess } from '../../contract/network.ts';
import type { GrantRecord } from '../../contract/takeover.ts';
import { addressOf, authorityOf, withoutRootDot, type Address } from '../address.ts';
import { PROBE_AFTER_MS } from '../dialer.ts';
import { describeUnreachable } from '../network-errors.ts';
import { refuse } from '../refusal.ts';
import type { ProxyClients } from '../server.ts';
import { Grants, type Grant } from './grants.ts';
import { LocalAuthority } from './local-authority.ts';
import { OpenedHosts, type OpenedHostsOptions } from './opened-hosts.ts';
import { passOn, responseOn, splice } from './pass-on.ts';
import { providersAt, secureHostsOf, type Provider } from './providers.ts';

const ESTABLISHED = 'HTTP/1.1 200 Connection Established\r\n\r\n';
const NO_GRANT =
  'Gatehouse is a proxy only for `gatehouse run --https-proxy`, and only until it restarts. Start the agent that way.';

export interface HttpsProxyOptions extends OpenedHostsOptions {
  /** Where the local CA is kept. */
  file: string;
  providers: () => Provider[];
}

/** Gatehouse as the `HTTPS_PROXY` of a run: providers' hosts are opened, and all else is tunnelled untouched. */
export class HttpsProxy implements ProxyClients {
  readonly #options: HttpsProxyOptions;
  readonly #authority: LocalAuthority;
  readonly #opened: OpenedHosts;
  readonly #grants = new Grants();
  readonly #tunnels = new Set<Socket>();

  constructor(options: HttpsProxyOptions) {
    this.#options = options;
    this.#authority = new LocalAuthority(options.file);
    this.#opened = new OpenedHosts(options);
  }

  /** `proxy` is our own URL. */
  async admit(agent: string, run: string, proxy: string): Promise<HttpsProxyAccess> {
    const providers = this.#options.providers();
    const identity = await this.#authority.identityFor(secureHostsOf(providers));
    const credentials = this.#grants.add({ agent, run, identity, providers });
    return { url: proxy.replace('://', `://${credentials}@`), certificate: identity.authority };
  }

  get openTunnels(): number {
    return this.#tunnels.size;
  }

  /** For the service that takes over from this one. */
  grants(): GrantRecord[] {
    return this.#grants.all().map(([digest, { agent, run, providers }]) => {
      return { digest, agent, run, providers: providers.map(({ name, url }) => [name, url.href]) };
    });
  }

  async inherit(records: readonly GrantRecord[]): Promise<void> {
    for (const { digest, agent, run, providers: urls } of records) {
      const providers = urls.map(([name, url]) => ({ name, url: new URL(url) }));
      const identity = await this.#authority.identityFor(secureHostsOf(providers));
      this.#grants.restore(digest, { agent, run, identity, providers });
    }
  }

  connect(request: IncomingMessage, early: Buffer): void {
    const { socket, url = '' } = request;
    this.#tunnels.add(socket.on('error', () => {}).once('close', () => this.#tunnels.delete(socket)));
    socket.setKeepAlive(true, PROBE_AFTER_MS).unshift(early);
    const grant = this.#grants.of(request);
    if (!grant) return refuse(responseOn(request), 407, NO_GRANT);
    const asked = /^[^/\\@?#]+:\d+$/.test(url) && URL.parse(`http://${url}`);
    if (!asked) return refuse(responseOn(request), 400, 'CONNECT takes HOST:PORT.');

    const target = addressOf(asked);
    const providers = this.#providersAt(grant, target);
    if (!providers[0]) return void this.#tunnel(request, grant, target);
    const origin = new URL(`${providers[0].url.protocol}//${authorityOf(target)}`);
    if (origin.protocol === 'https:' && !grant.identity.hosts.includes(withoutRootDot(target.host))) {
      const message = `${target.host} is a provider that this run cannot guard. Start the agent again, or without --https-proxy.`;
      return refuse(responseOn(request), 403, message);
    }
    socket.write(ESTABLISHED);
    this.#opened.open(socket, { grant, origin, providers });
  }

  /** A request that names its whole URL, which is how clients send plain HTTP through a proxy. */
  forward(request: IncomingMessage, response: ServerResponse): void {
    const grant = this.#grants.of(request);
    if (!grant) return refuse(response, 407, NO_GRANT);
    // Split by hand, because `URL` would tidy the path.
    const [, start = '', rest = ''] = /^(https?:\/\/[^/\\?#]+)(.*)$/is.exec(request.url ?? '') ?? [];
    const asked = URL.parse(start);
    if (!asked) return refuse(response, 400, 'Gatehouse forwards only http:// and https:// URLs.');

    const origin = new URL(asked.origin);
    const path = rest.startsWith('/') ? rest : `/${rest}`;
    const providers = this.#providersAt(grant, addressOf(origin));
    if (providers.length > 0) this.#opened.handle(request, response, { grant, origin, providers }, path);
    else passOn(request, response, { network: this.#options.networkOf(grant.run), base: origin, path });
  }

  /** The HTTP server has let go of these connections, so closing it does not end them. */
  close(): void {
    for (const socket of this.#tunnels) socket.destroy();
  }

  #providersAt(grant: Grant, target: Address): Provider[] {
    return providersAt([...grant.providers, ...this.#options.providers()], target);
  }

  async #tunnel(request: IncomingMessage, { run }: Grant, target: Address): Promise<void> {
    try {
      const upstream = await this.#options.networkOf(run).tunnel(target);
      request.socket.write(ESTABLISHED);
      splice(request.socket, upstream);
    } catch (error) {
      refuse(responseOn(request), 502, describeUnreachable(authorityOf(target), error));
    }
  }
}
