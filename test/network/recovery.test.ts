import { createServer, type ServerResponse } from 'node:http';
import net from 'node:net';
import os from 'node:os';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Upstreams } from '../../src-main/proxy/upstream.ts';
import { companyCa, companyProxy, listen, tlsFront } from './support.ts';

function upstreamsIn(env: NodeJS.ProcessEnv, deadlineMs?: number) {
  const upstreams = new Upstreams(env, deadlineMs);
  onTestFinished(() => {
    upstreams.close();
    vi.restoreAllMocks();
  });
  const call = (base: string, target = '/') =>
    upstreams.call({ base: new URL(base), method: 'GET', target, headers: [], body: [], silenceMs: 60_000 });
  return { upstreams, call, get: async (base: string, target?: string) => text(await call(base, target).reply) };
}

async function behindProxy() {
  const slow: ServerResponse[] = [];
  const server = await listen(
    createServer({ keepAliveTimeout: 60_000 }, ({ url }, response) => {
      if (url === '/slow') slow.push(response);
      else response.end('ok');
    }),
  );
  const ca = companyCa();
  const proxy = await companyProxy({ 'api.corp.test:443': (await tlsFront(server.port, ca.server)).port });
  const { get } = upstreamsIn({ HTTPS_PROXY: proxy.url, SSL_CERT_FILE: ca.file });
  return { proxy, slow, get: (target?: string) => get('https://api.corp.test', target) };
}

function jumpClock(ms: number) {
  const now = Date.now.bind(Date);
  vi.spyOn(Date, 'now').mockImplementation(() => now() + ms);
}

test.for([3_600_000, -3_600_000])('a tunnel is reused, until the clock jumps by %i ms', async (ms) => {
  const { proxy, get } = await behindProxy();
  await get();
  const opened = proxy.connections.length;
  await get();
  expect(proxy.connections).toHaveLength(opened);
  jumpClock(ms);
  expect(await get()).toBe('ok');
  expect(proxy.connections).toHaveLength(opened + 1);
});

test('a change of interfaces drops idle connections, and a busy one once its reply is whole', async () => {
  const { proxy, slow, get } = await behindProxy();
  const reply = get('/slow');
  await expect.poll(() => slow).toHaveLength(1);
  await get();
  const closed = () => proxy.connections.map((socket) => socket.closed);

  vi.spyOn(os, 'networkInterfaces').mockReturnValue({ tun0: [] });
  await expect.poll(closed).toEqual([false, true]);
  slow[0].end('whole');
  expect(await reply).toBe('whole');
  await expect.poll(closed).toEqual([true, true]);
  expect(await get()).toBe('ok');
});

test('a silent proxy and a silent handshake both meet the deadline', async () => {
  const { port } = await listen(net.createServer());
  const { get } = upstreamsIn({ HTTPS_PROXY: `127.0.0.1:${port}` }, 500);
  await expect(get('https://api.corp.test')).rejects.toThrow(/the proxy .* did not answer \(no answer within/);
  await expect(get(`https://127.0.0.1:${port}`)).rejects.toThrow('no answer within');
});

test('a call that is cancelled while it connects ends without waiting for the deadline', async () => {
  const { port } = await listen(net.createServer());
  const call = upstreamsIn({}, 600_000).call(`https://127.0.0.1:${port}`);
  call.cancel();
  await expect(call.reply).rejects.toThrow('cancelled');
});

test('connections ask for TCP keep-alive', async () => {
  const { port } = await listen(createServer((_request, response) => response.end()));
  const connect = vi.spyOn(net, 'connect');
  await upstreamsIn({}).get(`http://127.0.0.1:${port}`);
  expect(connect).toHaveBeenCalledWith(expect.objectContaining({ port, keepAlive: true }));
});

test("a run's variable that points at Gatehouse itself gives way to the service's", async () => {
  const [own, company] = [await companyProxy({}), await companyProxy({})];
  const { upstreams } = upstreamsIn({ HTTPS_PROXY: company.url });
  upstreams.ownPort = own.port;
  const network = upstreams.networkFor({ httpsProxy: `http://run:secret@localhost:${own.port}`, caFiles: [] });
  await expect(network.tunnel({ host: 'api.corp.test', port: 443 })).rejects.toThrow('refused');
  expect([own.asked, company.asked]).toEqual([[], ['CONNECT api.corp.test:443']]);
});
