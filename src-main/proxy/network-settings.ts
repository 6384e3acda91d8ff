/** The proxy and CA variables of an environment. Their values may hold passwords, so no message quotes them. */

import { resolve } from 'node:path';
import { unescape } from 'node:querystring';
import type { NetworkSettings } from '../contract/network.ts';
import { addressOf, isLoopbackHost, type Address } from './address.ts';
import { unusableProxy } from './network-errors.ts';
import { isExempt } from './no-proxy.ts';

const CA_VARIABLES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'CODEX_CA_CERTIFICATE', 'REQUESTS_CA_BUNDLE'];

export interface CompanyProxy extends Address {
  variable: 'HTTPS_PROXY' | 'HTTP_PROXY';
  /** The proxy itself is spoken to over TLS. */
  secure: boolean;
  /** The value of `Proxy-Authorization`. */
  authorization: string | undefined;
}

export function networkSettingsIn(env: NodeJS.ProcessEnv): NetworkSettings {
  const either = (name: string): string | undefined =>
    env[name.toLowerCase()]?.trim() || env[name]?.trim() || undefined;
  return {
    httpsProxy: either('HTTPS_PROXY'),
    httpProxy: either('HTTP_PROXY'),
    noProxy: either('NO_PROXY'),
    caFiles: CA_VARIABLES.flatMap((name) => (env[name] ? [resolve(env[name])] : [])),
  };
}

/** Inside `run --https-proxy` the variables name Gatehouse itself, and following them would be a loop. */
export function withoutOwnProxy(settings: NetworkSettings, ownPort: number): NetworkSettings {
  const unlessOwn = (value: string | undefined): string | undefined => {
    const url = value === undefined ? undefined : parseProxyUrl(value);
    const address = url && addressOf(url);
    return address?.port === ownPort && isLoopbackHost(address.host) ? undefined : value;
  };
  return { ...settings, httpsProxy: unlessOwn(settings.httpsProxy), httpProxy: unlessOwn(settings.httpProxy) };
}

/** A shell that names a proxy decides alone which one is used. One that names none only adds its exemptions. */
export function layOver(service: NetworkSettings, shell: NetworkSettings): NetworkSettings {
  const caFiles = [...new Set([...service.caFiles, ...shell.caFiles])];
  if (shell.httpsProxy ?? shell.httpProxy) return { ...shell, caFiles };
  const noProxy = [...new Set([service.noProxy, shell.noProxy])].filter(Boolean).join(',') || undefined;
  return { ...service, noProxy, caFiles };
}

/** Throws where the variable is unusable: going direct instead could break the company's rules. */
export function proxyFor(settings: NetworkSettings, target: Address, secure: boolean): CompanyProxy | undefined {
  const value = secure ? settings.httpsProxy : settings.httpProxy;
  if (!value || isLoopbackHost(target.host) || isExempt(settings.noProxy ?? '', target)) return undefined;
  const variable = secure ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const url = parseProxyUrl(value);
  if (!url) throw unusableProxy(variable);
  const credentials = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`).toString('base64');
  return {
    ...addressOf(url),
    variable,
    secure: url.protocol === 'https:',
    authorization: url.username || url.password ? `Basic ${credentials}` : undefined,
  };
}

function parseProxyUrl(value: string): URL | undefined {
  const url = URL.parse(value.includes('://') ? value : `http://${value}`);
  // An unescaped / ? or # in a password ends the host early, and the "host" is then the user's name.
  const usable = url && /^https?:$/.test(url.protocol) && !(url.pathname + url.search + url.hash).includes('@');
  return usable ? url : undefined;
}
