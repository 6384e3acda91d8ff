import { once } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import type { AddressInfo, Server } from 'node:net';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';

const LOOPBACK_NAMES = new Set(['127.0.0.1', 'localhost', '[::1]']);

/** Listens on loopback alone, and gives the server's URL. `howToChange` completes the advice for a taken port. */
export async function listenOnLoopback(server: Server, port: number, howToChange: string): Promise<string> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const cause = systemCodeOf(error) === 'EADDRINUSE' ? 'is already in use' : `cannot be used (${messageOf(error)})`;
    throw new GatehouseError(
      'conflict',
      `Port ${port} ${cause}. Stop the program that has it, or choose another port with ${howToChange}.`,
    );
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function isLoopbackAt(url: URL | null, port: number | undefined): boolean {
  return url?.protocol === 'http:' && LOOPBACK_NAMES.has(url.hostname) && Number(url.port || 80) === port;
}

/** Why a request must be refused: any web page can reach loopback, directly or by rebinding its own name. */
export function foreignCaller(headers: IncomingHttpHeaders, port: number | undefined): string | undefined {
  const hostname = headers.host?.toLowerCase().replace(/:\d*$/, '') ?? '';
  if (!LOOPBACK_NAMES.has(hostname)) {
    return 'Gatehouse refused a request for a foreign Host. Address it as 127.0.0.1 or localhost.';
  }
  const { origin } = headers;
  // An editor's own scheme, such as vscode-file:, is not one that a web page can claim.
  const fromWebPage =
    origin === undefined
      ? /^(cross|same)-site$/.test(headers['sec-fetch-site'] ?? '') && headers['sec-fetch-dest'] !== 'document'
      : /^(https?:|null$)/i.test(origin) && !isLoopbackAt(URL.parse(origin), port);
  return fromWebPage
    ? "Gatehouse refused a request from a web page's Origin. Call it from a local program."
    : undefined;
}
