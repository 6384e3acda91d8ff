// Electron has another TLS library than Node, and its own ideas about certificate variables.
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { proxyClient } from '../network/proxy-client.ts';
import { companyCa, companyProxy, tlsFront } from '../network/support.ts';
import { prompt } from '../support/gatehouse.ts';
import { launchApp } from './support/app.ts';
import { setScene } from './support/scene.ts';

test("the app goes through a company's proxy, trusts the system's and a run's CAs, and opens a host", async () => {
  const scene = await setScene();
  const [system, extra] = [companyCa(), companyCa()];
  const proxy = await companyProxy({
    'api.corp.test:443': (await tlsFront(scene.provider.port, system.server)).port,
    'extra.corp.test:443': (await tlsFront(scene.provider.port, extra.server)).port,
  });
  const app = await launchApp(scene, { env: { HTTPS_PROXY: proxy.url, SSL_CERT_DIR: dirname(system.file) } });
  await app.client.setProvider('anthropic', 'https://api.corp.test');
  expect((await app.send('Hello')).status).toBe(200);
  await app.client.setProvider('anthropic', 'https://extra.corp.test');
  expect((await app.send('Hello')).body).toContain('is not trusted');

  const { run } = await app.client.startRun('robot', scene.home.root);
  await app.client.setRunNetwork(run, { caFiles: [extra.file] });
  const { url, certificate } = await app.client.openHttpsProxy(run);
  const reply = await proxyClient(url, certificate).post('extra.corp.test', '/v1/messages', prompt('Hello'));
  expect(reply.status).toBe(200);
});
