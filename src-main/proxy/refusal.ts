import type { ServerResponse } from 'node:http';

/** For a request that never becomes an exchange. Every provider's client finds the text at `error.message`. */
export function refuse(response: ServerResponse, status: number, message: string): void {
  response.writeHead(status, {
    'content-type': 'application/json',
    connection: 'close',
    ...(status === 407 && { 'proxy-authenticate': 'Basic realm="Gatehouse"' }),
  });
  const type = status >= 500 ? 'api_error' : 'permission_error';
  response.end(JSON.stringify({ type: 'error', error: { type, message } }));
}
