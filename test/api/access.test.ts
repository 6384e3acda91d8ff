import { expect, test } from 'vitest';
import { callApi } from '../support/api.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { send } from '../support/http.ts';

const ROUTES = [
  ...['status', 'events', 'exchanges', 'exchanges/a', 'exchanges/a/request', 'exchanges/a/response'].map(get),
  ...['policy', 'policy/acts', 'plugins', 'exceptions', 'agents', 'agents/a/guardrails', 'unknown'].map(get),
  ...['stop', 'arm', 'disarm', 'policy/reset', 'plugins', 'plugins/preview', 'exceptions', 'runs'].map(post),
  ...['key/unlock', 'desktop/show', 'desktop/choose-folder', 'browser-link'].map(post),
  ...['config/plan', 'providers/a', 'key/passphrase'].map((path) => `PUT /api/${path}`),
  ...['plugins/a', 'exceptions/a', 'agents/a', 'agents/a/guardrails'].map((path) => `DELETE /api/${path}`),
  'PATCH /api/agents/a/guardrails',
  'GET /%61pi/status',
];

function get(path: string) {
  return `GET /api/${path}`;
}

function post(path: string) {
  return `POST /api/${path}`;
}

test('every route needs the token', async () => {
  const gatehouse = await startGatehouse();
  for (const route of ROUTES) {
    const { status, code } = await callApi(gatehouse, route, undefined, {});
    expect([route, status, code]).toEqual([route, 401, 'unauthorized']);
  }
});

test('only the whole token of this start counts, and only as a bearer', async () => {
  const gatehouse = await startGatehouse();
  const earlier = gatehouse.token;
  await gatehouse.restart();
  const { token } = gatehouse;
  const statusWith = async (authorization: string) =>
    (await callApi(gatehouse, `GET /api/status?token=${token}`, undefined, { authorization })).status;

  for (const wrong of ['', 'Bearer', token, `Basic ${token}`, `Bearer ${token.slice(1)}`, `Bearer ${earlier}`]) {
    expect(await statusWith(wrong)).toBe(401);
  }
  expect(await statusWith(`Bearer ${token}`)).toBe(200);
  expect(JSON.stringify(await gatehouse.client.status()) + gatehouse.stderr()).not.toContain(token);
});

test("a foreign Host or a web page's Origin is refused even with the token", async () => {
  const gatehouse = await startGatehouse();
  const statusWith = async (headers: Record<string, string>) => {
    const all = { authorization: `Bearer ${gatehouse.token}`, ...headers };
    return (await callApi(gatehouse, 'GET /api/status', undefined, all)).status;
  };
  expect(await statusWith({ host: 'rebound.example' })).toBe(403);
  for (const origin of ['https://page.example', 'null', gatehouse.provider.url]) {
    expect(await statusWith({ origin })).toBe(403);
  }
  expect(await statusWith({ origin: gatehouse.control })).toBe(200);
});

test('a recorded body comes back as a download that no browser would render', async () => {
  const gatehouse = await startGatehouse();
  const body = JSON.stringify(prompt('<script>alert(1)</script>'));
  await gatehouse.send(body);
  const { text, headers } = await send(
    `${gatehouse.control}/api/exchanges/${(await gatehouse.last()).id}/request`,
    undefined,
    { method: 'GET', headers: { authorization: `Bearer ${gatehouse.token}` } },
  );
  expect(text).toBe(body);
  expect(headers).toMatchObject({ 'content-type': 'application/octet-stream', 'x-content-type-options': 'nosniff' });
});

test("the window's files do not lead out of their folder", async () => {
  const { control } = await startGatehouse();
  for (const path of ['/..%2fmain/cli.js', '/..%5cmain%5ccli.js', '/%252e%252e/main/cli.js']) {
    expect((await send(control + path, undefined, { method: 'GET' })).status).toBe(404);
  }
});
