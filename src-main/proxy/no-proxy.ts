import { BlockList } from 'node:net';
import { ipFamilyOf, withoutRootDot, type Address } from './address.ts';

/**
 * Whether a `NO_PROXY` list exempts an address. Tools disagree on the syntax, so this takes all the usual forms:
 * `*`, a domain with its subdomains (bare, or after `.` or `*.`), an IP address or range, and a port after any.
 */
export function isExempt(noProxy: string, address: Address): boolean {
  return noProxy
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => entry !== '' && covers(entry, address));
}

function covers(entry: string, { host, port }: Address): boolean {
  // Without brackets, the last group of an IPv6 address is no port.
  const [, pattern = entry, onlyPort] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== undefined && Number(onlyPort) !== port) return false;
  if (pattern === '*') return true;
  const family = ipFamilyOf(host);
  if (family) return inRange(pattern, host, family);
  const domain = withoutRootDot(pattern.replace(/^\*?\./, ''));
  return `.${withoutRootDot(host)}`.endsWith(`.${domain}`);
}

function inRange(pattern: string, ip: string, family: 'ipv4' | 'ipv6'): boolean {
  const width = family === 'ipv4' ? 32 : 128;
  const [, start = '', bits = width] = /^([^/]+)(?:\/(\d+))?$/.exec(pattern) ?? [];
  if (ipFamilyOf(start) !== family || Number(bits) > width) return false;
  const range = new BlockList();
  range.addSubnet(start, Number(bits), family);
  return range.check(ip, family);
}
