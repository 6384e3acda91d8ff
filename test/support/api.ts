// The control API as a script meets it, without the typed client.
import type { Endpoints } from '../../src-main/contract/api.ts';
import { send } from './http.ts';

/** `route` is such as "GET /api/status". */
export async function callApi(
  { control, token }: Pick<Endpoints, 'control' | 'token'>,
  route: string,
  body?: unknown,
  headers: Record<string, string> = { authorization: `Bearer ${token}` },
) {
  const [method, path] = route.split(' ');
  const response = await send(control + path, body, { method, headers });
  return { status: response.status, code: response.headers['x-gatehouse-error'], json: JSON.parse(response.text) };
}
