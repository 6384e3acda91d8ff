import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import net from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { prompt } from '../support/gatehouse.ts';
import { filesHolding } from '../support/home-files.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { answerTo, proxyClient, startProxiedRun } from './proxy-client.ts';
import { companyEnv, listen, startInCompany, tlsFront } from './support.ts';

const HOST = 'api.corp.test';
const WEBSOCKET = { connection: 'Upgrade', upgrade: 'websocket' };

test("a provider's host is opened: same host, path and bytes, recorded under the agent and run", async () => {
  const { gatehouse } = await startInCompany();
  await gatehouse.client.setProvider('team', `https://${HOST}/team`);
  const agent = await startProxiedRun(gatehouse);
  const paths = ['/v1/messages?beta=true', '/team/v1/messages'];
  for (const [index, path] of paths.entries()) {
    const reply = await agent.post(HOST, path, prompt('Hello'), { host: 'www.elsewhere.test', 'x-new': '1' });
    const upstream = gatehouse.provider.exchanges[index];
    expect(upstream).toMatchObject({ url: path, body: prompt('Hello'), headers: { host: HOST, 'x-new': '1' } });
    expect(reply.text).toBe(String(upstream.sent));
  }
  const common = { agent: 'robot', session: agent.run, repo: gatehouse.folder, outcome: 'forwarded' };
  expect(await gatehouse.log()).toMatchObject([
    { ...common, provider: 'anthropic', path: paths[0] },
    { ...common, provider: 'team', path: paths[1] },
  ]);
  expect(filesHolding(gatehouse.home, new URL(agent.url).password)).toEqual([]);
});

test('armed, nothing slips past by its path, its spelling of the host or plain HTTP', async () => {
  const { gatehouse } = await startInCompany();
  await gatehouse.client.setProvider('plain', 'http://plain.corp.test');
  await pinProbe(gatehouse, { armed: true });
  const agent = await startProxiedRun(gatehouse);
  const body = prompt(FORBIDDEN);
  const inTunnel = async (authority: string) => agent.over((await agent.connect(authority)).socket, '/v1/messages');
  const replies = [
    await agent.post(HOST, '/v1/messages', body),
    await agent.post(HOST, '/v2/invented-tomorrow', body),
    await agent.post(HOST, '/api/oauth/../../v1/files', body),
    await agent.post('API.corp.test.', '/v1/messages', body),
    await agent.postPlain('http://plain.corp.test/v1/messages', body),
    await answerTo(await inTunnel('plain.corp.test:80'), body),
  ];
  expect(replies.map(({ status }) => status)).toEqual(replies.map(() => 400));
  expect((await gatehouse.log()).map(({ outcome }) => outcome)).toEqual(replies.map(() => 'stopped'));
  expect(gatehouse.provider.exchanges).toEqual([]);
});

test('a token refresh on an opened host works, armed too, and leaves nothing in the record', async () => {
  const { gatehouse } = await startInCompany(companyEnv, {
    scriptAllPaths: true,
    script: () => ({ status: 200, json: { access_token: 'new-dummy-token' } }),
  });
  const probe = await pinProbe(gatehouse, { armed: true });
  const agent = await startProxiedRun(gatehouse);
  for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
    const reply = await agent.post(HOST, '/v1/oauth/token', { refresh_token: 'old-dummy-token' }, headers);
    expect(reply).toMatchObject({ status: 200, text: '{"access_token":"new-dummy-token"}' });
    expect(gatehouse.provider.exchanges.at(-1)?.body).toEqual({ refresh_token: 'old-dummy-token' });
  }
  expect([await gatehouse.log(), probe.calls(), filesHolding(gatehouse.home, 'dummy-token')]).toEqual([[], [], []]);
});

test("a feature's WebSocket passes, a model's gets a recorded 426, and a refused one opens no way round", async () => {
  const { gatehouse, proxy, ca } = await startInCompany();
  const server = createServer().on('upgrade', ({ url }, socket) => {
    if (url?.endsWith('/closed')) return void socket.write('HTTP/1.1 404 No\r\nContent-Length: 0\r\n\r\n');
    socket.write('HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n');
    socket.pipe(socket);
  });
  proxy.routes[`${HOST}:443`] = (await tlsFront((await listen(server)).port, ca.server)).port;
  const agent = await startProxiedRun(gatehouse);
  const upgrade = async (path: string) => agent.over(await agent.secure(HOST), path, WEBSOCKET, 'GET');

  const [, socket] = await once((await upgrade('/v1/sessions/ws/abc/subscribe')).end(), 'upgrade');
  socket.write('echo');
  expect(String(await once(socket, 'data'))).toBe('echo');

  expect(await answerTo(await upgrade('/api/ws/closed'))).toMatchObject({
    status: 404,
    headers: { connection: 'close' },
  });
  expect((await answerTo(await upgrade('/v1/responses'))).status).toBe(426);
  expect(await gatehouse.log()).toMatchObject([{ agent: 'robot', status: 426 }]);
});

test('any other host is tunnelled untouched, through the company proxy, and not recorded', async () => {
  const { gatehouse, proxy, ca, front } = await startInCompany();
  const greeter = await listen(net.createServer((socket) => socket.end('SSH-2.0-first')));
  Object.assign(proxy.routes, {
    'www.elsewhere.test:443': front.port,
    'www.elsewhere.test:80': gatehouse.provider.port,
    [`${HOST}:22`]: greeter.port,
  });
  const agent = await startProxiedRun(gatehouse);
  const socket = await agent.secure('www.elsewhere.test', ca.pem);
  expect(socket.getPeerCertificate().issuer.CN).toBe('Company CA');
  expect((await answerTo(agent.over(socket, '/v1/messages'), prompt('Hi'))).status).toBe(200);
  expect((await agent.postPlain('http://www.elsewhere.test/v1/messages?a=b', prompt('Hi'))).status).toBe(200);
  expect(await text((await agent.connect(`${HOST}:22`)).socket)).toBe('SSH-2.0-first');
  expect(proxy.asked).toEqual([
    'CONNECT www.elsewhere.test:443',
    'POST http://www.elsewhere.test/v1/messages?a=b',
    `CONNECT ${HOST}:22`,
  ]);

  const refused = await agent.connect('banned.elsewhere.test:443');
  expect([refused.status, await text(refused.socket)]).toEqual([502, expect.stringContaining('(403)')]);
  expect(await gatehouse.log()).toEqual([]);
  await gatehouse.kill();
  expect(gatehouse.stderr()).not.toContain('Error');
});

test('a tunnel delivers all that was sent before a close, either way', async () => {
  const { gatehouse, proxy } = await startInCompany();
  const echo = await listen(net.createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket)));
  const agent = await startProxiedRun(gatehouse);
  const sent = randomBytes(16 * 1024 * 1024);
  const { socket } = await agent.connect(`127.0.0.1:${echo.port}`);
  expect((await buffer(socket.end(sent))).equals(sent)).toBe(true);
  expect(proxy.asked).toEqual([]);
});

test('only a run that asked for it gets in', async () => {
  const { gatehouse, proxy } = await startInCompany();
  const agent = await startProxiedRun(gatehouse);
  const { run } = await gatehouse.client.startRun('other', gatehouse.folder);
  for (const login of ['', `${agent.run}:wrong@`, `${run}:${new URL(agent.url).password}@`]) {
    const stranger = proxyClient(gatehouse.proxy.replace('//', `//${login}`));
    for (const authority of [`${HOST}:443`, `127.0.0.1:${gatehouse.provider.port}`]) {
      const challenge = { 'proxy-authenticate': 'Basic realm="Gatehouse"' };
      expect(await stranger.connect(authority)).toMatchObject({ status: 407, headers: challenge });
    }
    expect((await stranger.postPlain(`${gatehouse.provider.url}/v1/messages`, prompt('Hi'))).status).toBe(407);
  }
  for (const authority of [HOST, `${HOST}:99999`]) expect((await agent.connect(authority)).status).toBe(400);
  expect([proxy.asked, gatehouse.provider.exchanges]).toEqual([[], []]);
  await expect(gatehouse.client.openHttpsProxy('unknown')).rejects.toThrow('There is no run');
});
