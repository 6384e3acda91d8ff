import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { send } from '../support/http.ts';

test.for(['proxy', 'control'] as const)(
  "the %s port refuses a foreign Host and a foreign page's Origin",
  async (side) => {
    const gatehouse = await startGatehouse();
    const { hostname, port } = new URL(gatehouse[side]);
    const statusWith = async (extra: Record<string, string>) => {
      const headers = { authorization: `Bearer ${gatehouse.token}`, ...extra };
      const received =
        side === 'proxy'
          ? await gatehouse.send(prompt('Hi'), { headers })
          : await send(`${gatehouse.control}/api/status`, undefined, { method: 'GET', headers });
      return [extra, received.status];
    };
    const foreign: Record<string, string>[] = [
      { host: 'foreign.example' },
      { host: `foreign.example:${port}` },
      { host: `localhost.foreign.example:${port}` },
      { host: `127.0.0.1.foreign.example:${port}` },
      { origin: 'https://foreign.example' },
      { origin: `http://localhost.foreign.example:${port}` },
      { origin: gatehouse.provider.url },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' },
    ];
    const local: Record<string, string>[] = [
      {},
      { host: `LocalHost:${port}` },
      { origin: gatehouse[side] },
      { origin: 'vscode-file://vscode-app' },
    ];

    expect(hostname).toBe('127.0.0.1');
    expect(await Promise.all(foreign.map(statusWith))).toEqual(foreign.map((headers) => [headers, 403]));
    expect(gatehouse.provider.exchanges).toEqual([]);
    expect(await Promise.all(local.map(statusWith))).toEqual(local.map((headers) => [headers, 200]));
  },
);

test('an agent appears on first use, which writes no policy', async () => {
  const gatehouse = await startGatehouse();
  const acts = await gatehouse.client.acts();
  await gatehouse.send(prompt('Hi'), { path: '/new.agent-1/anthropic/v1/messages' });
  expect(JSON.stringify(await gatehouse.client.agents())).toContain('"new.agent-1"');
  expect(await gatehouse.client.acts()).toEqual(acts);
});

test("a run ties traffic to its launch's folder", async () => {
  const gatehouse = await startGatehouse();
  const { run } = await gatehouse.client.startRun('claude', gatehouse.folder);
  await gatehouse.send(prompt('Hi'), { path: `/claude~${run}/anthropic/v1/messages` });
  expect(await gatehouse.last()).toMatchObject({ agent: 'claude', session: run, repo: gatehouse.folder });
});
