import { BlockList, isIP } from 'node:net';

/** A host as sockets want it: an IPv6 address has no brackets. */
export interface Address {
  host: string;
  port: number;
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('0.0.0.0');
LOOPBACK.addAddress('::1', 'ipv6');

export function addressOf({ protocol, hostname, port }: URL): Address {
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
}

export function authorityOf({ host, port }: Address): string {
  return isIP(host) === 6 ? `[${host}]:${port}` : `${host}:${port}`;
}

/** `example.com.` is the same host as `example.com`. */
export function withoutRootDot(host: string): string {
  return host.replace(/\.$/, '');
}

export function ipFamilyOf(host: string): 'ipv4' | 'ipv6' | undefined {
  const version = isIP(host);
  if (version === 0) return undefined;
  return version === 4 ? 'ipv4' : 'ipv6';
}

export function isLoopbackHost(host: string): boolean {
  const family = ipFamilyOf(host);
  return family ? LOOPBACK.check(host, family) : /(^|\.)localhost\.?$/.test(host);
}
