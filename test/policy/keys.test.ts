import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Client } from '../../src-main/contract/client.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { filesHolding } from '../support/home-files.ts';
import { exchangeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

const PASSPHRASE = 'café 100% 🍎';

const keyPath = ({ home }: Gatehouse) => join(home, 'keys', 'act.json');
const knowing = ({ endpoints }: Gatehouse, passphrase: string) =>
  new Client({ ...endpoints, askPassphrase: async () => passphrase });
const standingOfForbidden = async (gatehouse: Gatehouse) => (await exchangeOf(gatehouse, prompt(FORBIDDEN))).standing;

const LOSSES: Record<string, (path: string) => void> = {
  removed: (path) => rmSync(path),
  'cut short': (path) => writeFileSync(path, readFileSync(path).subarray(0, 50)),
  'not the key of its public half': (path) => {
    const { privateKey } = JSON.parse(readFileSync(join(path, '..', 'record.json'), 'utf8'));
    writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), privateKey }));
  },
};

test.for(Object.keys(LOSSES))('a key that is %s cannot sign, and enforcement goes on', async (name) => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  LOSSES[name](keyPath(gatehouse));
  await gatehouse.restart();

  const { client } = gatehouse;
  expect(await client.status()).toMatchObject({ enforcing: true, actsProblem: null, key: { state: 'unavailable' } });
  expect(await standingOfForbidden(gatehouse)).toBe('blocked');
  await expect(client.disarm()).rejects.toThrow(/Cannot sign.*policy reset/);
  expect(await client.resetPolicy()).toMatchObject({ act: 1, plugins: [], key: { state: 'ready' } });
});

test('a restored key signs again', async () => {
  const gatehouse = await startGatehouse();
  const backup = readFileSync(keyPath(gatehouse));
  rmSync(keyPath(gatehouse));
  await gatehouse.restart();
  writeFileSync(keyPath(gatehouse), backup);
  await gatehouse.restart();
  expect(await gatehouse.client.setConfig('plan', 'free')).toMatchObject({ plan: 'free', actsProblem: null });
});

test('with a passphrase, tightening needs nothing and each loosening needs it', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  expect(await client.setPassphrase(PASSPHRASE)).toMatchObject({ approval: 'passphrase', key: { passphrase: true } });
  await pinProbe(gatehouse, { armed: true });
  const { id } = await exchangeOf(gatehouse, prompt(FORBIDDEN));
  const { act } = await client.status();

  for (const attempt of [
    () => client.disarm(),
    () => client.unpin('probe'),
    () => client.allow(id),
    () => client.setConfig('failMode', 'open'),
    () => client.setProvider('anthropic', `${gatehouse.provider.url}/elsewhere`),
    () => client.pin({ source: 'block-phrase', alias: 'probe' }),
    () => client.resetPolicy(),
    () => client.setPassphrase(null),
    () => client.setPassphrase('mine now'),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'passphrase_required' });
  }
  await expect(knowing(gatehouse, 'wrong').disarm()).rejects.toMatchObject({ code: 'wrong_passphrase' });
  expect((await client.status()).act).toBe(act);

  await knowing(gatehouse, PASSPHRASE.normalize('NFD')).disarm({ stages: ['model.response'] });
  await expect(client.disarm()).rejects.toMatchObject({ code: 'passphrase_required' });
  expect(await standingOfForbidden(gatehouse)).toBe('blocked');
});

test('a passphrase encrypts the key, which is locked after a restart while enforcement goes on', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  const { privateKey } = JSON.parse(readFileSync(keyPath(gatehouse), 'utf8'));
  await gatehouse.client.setPassphrase(PASSPHRASE);
  await gatehouse.kill();
  expect([privateKey, PASSPHRASE].flatMap((secret) => filesHolding(gatehouse.home, secret))).toEqual([]);

  await gatehouse.restart();
  const addProvider = () => gatehouse.client.setProvider('added', gatehouse.provider.url);
  expect((await gatehouse.client.status()).key).toMatchObject({ state: 'locked', problem: null });
  expect(await standingOfForbidden(gatehouse)).toBe('blocked');
  await expect(addProvider()).rejects.toMatchObject({ code: 'passphrase_required' });

  await knowing(gatehouse, PASSPHRASE).unlockKey();
  await addProvider();
  await expect(gatehouse.client.disarm()).rejects.toMatchObject({ code: 'passphrase_required' });
  expect(await knowing(gatehouse, PASSPHRASE).setPassphrase(null)).toMatchObject({ approval: 'token' });
  expect((await gatehouse.client.disarm()).enforcing).toBe(false);
});

test('breaking the acts or removing the key of a running service is no way around the passphrase', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  await gatehouse.client.setPassphrase(PASSPHRASE);
  for (const path of [keyPath(gatehouse), join(gatehouse.home, 'acts')]) rmSync(path, { recursive: true });
  await expect(gatehouse.client.resetPolicy()).rejects.toMatchObject({ code: 'passphrase_required' });
  expect((await knowing(gatehouse, PASSPHRASE).resetPolicy()).actsProblem).toBeNull();
});
