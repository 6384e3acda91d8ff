import { expect, test } from 'vitest';
import { callApi } from '../support/api.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { exchangeOf, guardrail } from '../support/judging.ts';
import { pinProbe } from '../support/probe.ts';

test('a bad request gets its status, a code and a message that names the cause, and changes nothing', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  const { act } = await gatehouse.client.status();
  const bad: [string, unknown, number, RegExp][] = [
    ['GET /api/nothing', undefined, 404, /no GET \/api\/nothing/],
    ['GET /api/exchanges/nosuchid', undefined, 404, /no exchange "nosuchid"/],
    ['GET /api/exchanges/nosuchid/request', undefined, 404, /no exchange/],
    ['GET /api/exchanges?limit=0', undefined, 400, /limit/],
    ['GET /api/exchanges?after=soon', undefined, 400, /after/],
    ['GET /api/exchanges?filter=verdict:maybe', undefined, 400, /verdict: takes/],
    ['GET /api/events?filter=since:ever', undefined, 400, /since: takes/],
    ['GET /api/agents/Claude/guardrails', undefined, 400, /not a valid agent name/],
    ['POST /api/disarm', '{"plugin":', 400, /not valid JSON/],
    ['POST /api/disarm', 'null', 400, /expected object/],
    ['POST /api/disarm', { plugn: 'other' }, 400, /"plugn"/],
    ['POST /api/disarm', { stages: ['request'] }, 400, /stages\.0/],
    ['POST /api/disarm', { plugin: 'other' }, 404, /No plugin is pinned as "other"/],
    ['DELETE /api/plugins/other', undefined, 404, /No plugin is pinned/],
    ['POST /api/plugins', { source: 'block-phrase', alias: '../up' }, 400, /alias/],
    ['POST /api/plugins', { source: 'block-phrase', settings: [] }, 400, /settings/],
    ['POST /api/plugins/preview', { source: 'x'.repeat(5_000_000) }, 400, /over 4 MB/],
    ['POST /api/plugins', { source: '../main' }, 404, /nor a bundled plugin/],
    ['PUT /api/config/failMode', { value: 'ajar' }, 400, /closed, open/],
    ['PUT /api/config/colour', { value: 'red' }, 400, /failMode, plan, defaultGuardrails/],
    ['PUT /api/config/defaultGuardrails', { value: ['nope'] }, 400, /"nope"/],
    ['PUT /api/providers/mine', { url: 'localhost:1234' }, 400, /http or https URL/],
    ['PUT /api/providers/mine', { url: 'http://127.0.0.1:1/?key=dummy' }, 400, /holds no keys/],
    ['PUT /api/key/passphrase', { passphrase: '' }, 400, /passphrase/],
    ['POST /api/desktop/show', undefined, 409, /headless/],
  ];
  const codes = { 400: 'invalid', 404: 'not_found', 409: 'conflict' };
  for (const [route, body, status, message] of bad) {
    expect.soft({ route, ...(await callApi(gatehouse, route, body)) }).toEqual({
      route,
      status,
      code: codes[status],
      json: { error: expect.stringMatching(message) },
    });
  }
  expect((await gatehouse.client.status()).act).toBe(act);
});

test('a request needs no Content-Length, with a body or without', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse);
  const chunked = { authorization: `Bearer ${gatehouse.token}`, 'transfer-encoding': 'chunked' };
  const armed = await callApi(gatehouse, 'POST /api/arm', { stages: ['model.request'] }, chunked);
  expect(armed.json.plugins).toMatchObject([{ armed: ['model.request'] }]);
  expect((await callApi(gatehouse, 'POST /api/disarm', undefined, chunked)).json.enforcing).toBe(false);
  expect((await callApi(gatehouse, 'DELETE /api/plugins/probe')).json.plugins).toEqual([]);
});

test('exchanges page backwards from the newest, or forwards from a cursor', async () => {
  const gatehouse = await startGatehouse();
  for (let sent = 0; sent < 4; sent++) await gatehouse.send(prompt('Hi'));
  const [a, b, c, d] = (await gatehouse.log()).map(({ seq }) => seq);
  const page = async (query: string) =>
    (await callApi(gatehouse, `GET /api/exchanges?${query}`)).json.map(({ seq }) => seq);
  expect(await page('')).toEqual([d, c, b, a]);
  expect(await page(`before=${d}&limit=2`)).toEqual([c, b]);
  expect(await page(`after=${a}&limit=2`)).toEqual([b, c]);
});

test('an agent is listed once it was seen or configured', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { manifest: { guardrails: [guardrail('one')] } });
  await gatehouse.client.setGuardrails('codex', []);
  const { at } = await exchangeOf(gatehouse, prompt('Hi'));
  expect(await gatehouse.client.agents()).toEqual([
    { id: 'claude', lastSeen: at, ownGuardrails: false },
    { id: 'codex', lastSeen: null, ownGuardrails: true },
  ]);
});

test('a run ties traffic to its folder', async () => {
  const gatehouse = await startGatehouse();
  const { run } = await gatehouse.client.startRun('claude', gatehouse.folder);
  expect(await exchangeOf(gatehouse, prompt('Hi'), `claude~${run}`)).toMatchObject({
    agent: 'claude',
    repo: gatehouse.folder,
    session: run,
  });
});

test('what rehearses, asks, counts, traces, exports or erases needs the token', async () => {
  const gatehouse = await startGatehouse();
  const paths = {
    GET: 'questions stuck stats audit audit/live telemetry storage exchanges/a/violations exchanges/a/request/remains',
    POST: 'backtest backtest/events forecast protection-test questions/a trace export export/preview export/link verify/bundle forget forget/preview',
    PATCH: 'telemetry exchanges/a/violations',
    PUT: 'config/telemetry.endpoint',
  };
  for (const [method, each] of Object.entries(paths))
    for (const route of each.split(' ').map((path) => `${method} /api/${path}`))
      expect.soft([route, (await callApi(gatehouse, route, undefined, {})).status]).toEqual([route, 401]);
});
