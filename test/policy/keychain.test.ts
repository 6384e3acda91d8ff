import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { KeyStore } from '../../src-main/signing/key-store.ts';
import { scratchFolder } from '../support/gatehouse.ts';
import { filesHolding } from '../support/home-files.ts';
import { startInProcess } from '../support/in-process.ts';
import { pinProbe } from '../support/probe.ts';

function fakeKeychain() {
  const secrets: string[] = [];
  const keyStore: KeyStore = {
    available: async () => true,
    seal: async (secret) => Buffer.from([secrets.push(secret) - 1]),
    open: async (sealed) => secrets[sealed[0]],
  };
  return { keyStore, secrets };
}

const refuse = () => Promise.reject(new Error('The keyring is locked'));

test('the keychain keeps the key, and it signs after a restart', async () => {
  const home = scratchFolder();
  const { keyStore, secrets } = fakeKeychain();
  const first = await startInProcess(home, { keyStore });
  await first.client.setConfig('plan', 'free');
  await first.stop();
  expect(secrets.map((secret) => filesHolding(home, secret))).toEqual([[]]);

  const { client } = await startInProcess(home, { keyStore });
  expect(await client.setConfig('plan', 'premium')).toMatchObject({ act: 2, key: { keptIn: 'keychain' } });
});

test.for([
  ['there is none', { available: async () => false }],
  ['it refuses to seal', { seal: refuse }],
] as const)('the status says "file" when %s', async ([, flaw]) => {
  const { client } = await startInProcess(scratchFolder(), { keyStore: { ...fakeKeychain().keyStore, ...flaw } });
  expect((await client.setConfig('plan', 'free')).key).toMatchObject({ keptIn: 'file', state: 'ready' });
});

test('a key that a headless service made moves into the keychain', async () => {
  const home = scratchFolder();
  const headless = await startInProcess(home);
  await headless.client.setConfig('plan', 'free');
  await headless.stop();
  const { privateKey } = JSON.parse(readFileSync(join(home, 'keys', 'act.json'), 'utf8'));

  const desktop = await startInProcess(home, fakeKeychain());
  expect(await desktop.client.setConfig('plan', 'premium')).toMatchObject({ act: 2, key: { keptIn: 'keychain' } });
  await desktop.stop();
  expect(filesHolding(home, privateKey)).toEqual([]);
});

test('out of reach of its keychain, the service cannot sign, goes on enforcing, and harms no key', async () => {
  const home = scratchFolder();
  const { keyStore } = fakeKeychain();
  const desktop = await startInProcess(home, { keyStore });
  await pinProbe(desktop, { armed: true });
  await desktop.stop();

  const locked = await startInProcess(home, { keyStore: { ...keyStore, open: refuse } });
  expect(await locked.client.status()).toMatchObject({ enforcing: true, key: { state: 'unavailable' } });
  await expect(locked.client.disarm()).rejects.toThrow(/Cannot sign.*The keyring is locked/);
  await locked.stop();

  const headless = await startInProcess(home);
  await expect(headless.client.disarm()).rejects.toThrow(/only the desktop app can open/);
  await expect(headless.client.resetPolicy()).rejects.toMatchObject({ code: 'cannot_sign' });
  await headless.stop();

  expect((await (await startInProcess(home, { keyStore })).client.disarm()).enforcing).toBe(false);
});
