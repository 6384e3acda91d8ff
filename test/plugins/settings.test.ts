import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { filesHolding } from '../support/home-files.ts';
import { exchangeOf, outcomeOf } from '../support/judging.ts';
import { pinProbe, writeProbe } from '../support/probe.ts';

const SECRET = 'dummy-secret-value';
const WITH_KEY = { settings: { type: 'object', properties: { key: { type: 'string', writeOnly: true } } } };

test("settings are checked against the manifest's schema", async () => {
  const { client } = await startGatehouse();
  const properties = { limit: { type: 'integer' } };
  const source = writeProbe({
    settings: {
      $schema: 'http://json-schema.org/draft-07/schema#',
      properties,
      required: ['limit'],
      additionalProperties: false,
    },
  });
  await expect(client.pin({ source })).rejects.toThrow(/required property 'limit'/);
  await expect(client.pin({ source, settings: { limit: 'ten' } })).rejects.toThrow(/limit must be integer/);
  await expect(client.pin({ source, settings: { limit: 1, limt: 2 } })).rejects.toThrow(/"limt"/);
  expect((await client.pin({ source, settings: { limit: 1 } })).settings).toEqual({ limit: 1 });
});

test('secret settings reach the plugin, and are in no act, answer or log', async () => {
  const gatehouse = await startGatehouse();
  const { client, home } = gatehouse;
  const schema = {
    $defs: { secret: { format: 'password' } },
    properties: {
      key: { writeOnly: true },
      referred: { $ref: '#/$defs/secret' },
      optional: { anyOf: [{ type: 'null' }, { writeOnly: true }] },
      servers: { items: { properties: { token: { format: 'password' } } } },
      headers: { additionalProperties: { writeOnly: true } },
    },
  };
  const settings = {
    url: 'in the open',
    key: SECRET,
    referred: SECRET,
    optional: SECRET,
    servers: [{ token: SECRET }],
    headers: { authorization: SECRET, constructor: SECRET },
  };
  const probe = await pinProbe(gatehouse, { manifest: { settings: schema }, settings, armed: true });
  expect(probe.starts()[0].settings).toEqual(settings);

  const answers = JSON.stringify([probe, await client.policy(), await client.plugins(), await client.acts()]);
  expect(answers).toContain('in the open');
  expect(answers + gatehouse.stderr()).not.toContain(SECRET);

  await gatehouse.kill();
  // The probe itself logs its settings in its data folder.
  const holders = filesHolding(home, SECRET).filter((path) => !path.startsWith('plugin-data'));
  expect(new Set(holders.map((path) => path.split('/')[0]))).toEqual(new Set(['secrets']));
  expect(statSync(join(home, holders[0])).mode & 0o777).toBe(0o600);
});

test('a kept secret stays secret, even if the next version forgets to mark it', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { manifest: WITH_KEY, settings: { key: SECRET } });
  const next = await pinProbe(gatehouse, { manifest: { version: '2.0.0' } });
  expect(next.starts()[1].settings).toEqual({ key: SECRET });
  expect(filesHolding(join(gatehouse.home, 'acts'), SECRET)).toEqual([]);
});

test('the same secret again is no change, and another is an act', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  const { source } = await pinProbe(gatehouse, { manifest: WITH_KEY, settings: { key: SECRET } });
  const { act } = await client.status();
  await client.pin({ source, settings: { key: SECRET } });
  expect((await client.status()).act).toBe(act);
  await client.pin({ source, settings: { key: 'another' } });
  expect((await client.status()).act).toBe(act + 1);

  await gatehouse.restart();
  expect(filesHolding(join(gatehouse.home, 'secrets'), SECRET)).toEqual([]);
});

test('a removed secret is an error until the plugin is pinned with it again', async () => {
  const gatehouse = await startGatehouse();
  const { source } = await pinProbe(gatehouse, { manifest: WITH_KEY, settings: { key: SECRET }, armed: true });
  const secrets = join(gatehouse.home, 'secrets');
  rmSync(join(secrets, readdirSync(secrets)[0]));
  await gatehouse.restart();

  expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject({
    outcome: 'stopped',
    request: { decision: 'error', reason: expect.stringContaining('secret setting was removed or edited') },
  });
  expect((await gatehouse.cli(['verify'])).code).toBe(1);
  await expect(gatehouse.client.pin({ source })).rejects.toThrow(/Cannot keep the settings/);
  await gatehouse.client.pin({ source, settings: { key: SECRET } });
  expect(await outcomeOf(gatehouse, prompt('Hi'))).toBe('forwarded');
});

test('unpinning deletes the copy and the secrets, with no restart', async () => {
  const gatehouse = await startGatehouse();
  const settings = { type: 'object', properties: { key: { type: 'string', writeOnly: true } } };
  const stored = () => ['pins', 'secrets'].map((folder) => readdirSync(join(gatehouse.home, folder)).length);
  for (const key of ['old', 'new']) await pinProbe(gatehouse, { manifest: { settings }, settings: { key } });
  expect(stored()).toEqual([1, 1]);
  await gatehouse.client.unpin('probe');
  expect(stored()).toEqual([0, 0]);
});
