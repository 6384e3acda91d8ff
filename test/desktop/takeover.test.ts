import { request } from 'node:http';
import { dirname } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { Client } from '../../src-main/contract/client.ts';
import { findEndpoints } from '../../src-main/home/discovery.ts';
import { DUMMY_KEY } from '../support/claude.ts';
import { electronPath } from '../support/electron.ts';
import { appEnv, feedRows, masterSwitch, startElectron } from './support/app.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene } from './support/scene.ts';
import { serve } from './support/serve.ts';

const echo = ({ body }) => ({ text: body.messages[0].content });

/** On a connection of its own. With `proxy`, as a client of `run --https-proxy` sends it. */
function send(baseUrl: string, content: string, proxy?: string) {
  const target = `${baseUrl}/v1/messages`;
  const { username, password, origin } = new URL(proxy ?? target);
  const through = proxy && { 'proxy-authorization': `Basic ${btoa(`${username}:${password}`)}` };
  const headers = { 'content-type': 'application/json', 'x-api-key': DUMMY_KEY, ...through };
  const path = proxy ? target : new URL(target).pathname;
  return new Promise((resolve, reject) => {
    request(origin, { method: 'POST', path, headers, agent: false }, (response) => {
      response
        .resume()
        .once('end', () => resolve(response.statusCode))
        .once('error', reject);
    })
      .once('error', reject)
      .end(JSON.stringify({ model: 'mock-model', max_tokens: 64, messages: [{ role: 'user', content }] }));
  });
}

test('the app waits for a stream to end, then goes on at the same port with the same runs', async () => {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  const scene = await setScene(async (exchange) => {
    if (exchange.body.messages[0].content === 'slow') await released;
    return echo(exchange);
  });
  const { endpoints, client, exitCode } = await serve(scene);
  await client.pin({ source: 'block-phrase', settings: { phrase: PHRASE } });
  await client.arm();
  const { run } = await client.startRun('script', scene.work);
  const granted = (await client.openHttpsProxy(run)).url;
  const baseUrl = `${endpoints.proxy}/script~${run}/anthropic`;
  const slow = send(baseUrl, 'slow');
  await expect.poll(() => scene.modelRequests().length).toBe(1);

  const { electron } = await startElectron(scene);
  const page = await electron.firstWindow();
  await expect(feedRows(page)).toHaveCount(1);
  expect(await send(baseUrl, 'meanwhile')).toBe(200);
  expect((await client.status()).shell).toBe('headless');

  release();
  expect(await slow).toBe(200);
  // The headless service has closed its record by now, and the app is only starting.
  expect(await exitCode).toBe(0);
  expect(await send(baseUrl, 'in between')).toBe(200);
  expect(await client.status()).toMatchObject({
    shell: 'desktop',
    pid: electron.process().pid,
    proxy: endpoints.proxy,
  });
  expect(await send(scene.provider.url, 'as a proxy', granted)).toBe(200);
  expect(await send(baseUrl, PHRASE)).toBe(400);

  expect((await client.exchanges()).map(({ outcome, repo }) => [outcome, repo])).toEqual([
    ['stopped', scene.work],
    ...Array.from({ length: 4 }, () => ['forwarded', scene.work]),
  ]);
  await expect(feedRows(page)).toHaveCount(5);
  await expect(masterSwitch(page)).toBeEnabled();
  expect((await scene.cli('verify')).code).toBe(0);
});

test('an app that quits while it waits leaves the headless service as it was', async () => {
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  const scene = await setScene((exchange) => released.then(() => echo(exchange)));
  const { endpoints, client } = await serve(scene);
  const slow = send(`${endpoints.proxy}/script/anthropic`, 'slow');
  await expect.poll(() => scene.modelRequests().length).toBe(1);
  const app = await startElectron(scene);
  await expect(feedRows(await app.electron.firstWindow())).toHaveCount(1);
  await app.quit();

  release();
  expect(await slow).toBe(200);
  expect((await scene.cli('status')).code).toBe(0);
  expect(await send(`${endpoints.proxy}/script/anthropic`, 'later')).toBe(200);
  expect((await client.status()).shell).toBe('headless');
});

test('with nothing running, `gatehouse run` starts the app, which outlives it', async () => {
  const scene = await setScene(() => ({ text: 'Through the app' }));
  // The policy is made first, so that the app's providers lead to the mock from its first moment.
  const headless = await serve(scene);
  await headless.client.stop();
  await headless.exitCode;
  Object.assign(scene.env, appEnv(scene), { ELECTRON_OVERRIDE_DIST_PATH: dirname(electronPath()) });
  onTestFinished(async () => {
    const started = findEndpoints(scene.home);
    if (started) await new Client(started).stop();
    await expect.poll(() => findEndpoints(scene.home)).toBeUndefined();
  });

  const { code, output } = await scene.claude('Hello');
  expect(code).toBe(0);
  expect(output).toContain('Through the app');
  expect(output).not.toContain('headless');
  const client = new Client(findEndpoints(scene.home)!);
  expect((await client.status()).shell).toBe('desktop');
  expect(await client.exchanges()).toContainEqual(expect.objectContaining({ headline: 'Through the app' }));
});
