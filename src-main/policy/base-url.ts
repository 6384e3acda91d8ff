import { GatehouseError } from '../contract/errors.ts';

/** What to tell the user of a URL that is not HTTP, and of one that may hold a secret. */
interface Refusals {
  notHttp: string;
  notBare: string;
}

/** A URL as the policy keeps it: with no credentials, query, fragment or last slash. */
export function parseBaseUrl(typed: string, { notHttp, notBare }: Refusals): string {
  const url = URL.parse(typed.trim());
  if (!url || !/^https?:$/.test(url.protocol)) throw new GatehouseError('invalid', notHttp);
  if (url.username || url.password || url.search || url.hash) throw new GatehouseError('invalid', notBare);
  return url.origin + url.pathname.replace(/\/+$/, '');
}
