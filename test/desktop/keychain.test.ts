// Needs dbus-daemon and gnome-keyring-daemon. The bus and the keyring are the test's own.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished, test } from 'vitest';
import { button, masterSwitch, openApp } from './support/app.ts';
import { expect } from './support/expect.ts';
import { PHRASE, setScene, type Scene } from './support/scene.ts';

const GNOME = { XDG_CURRENT_DESKTOP: 'GNOME' };

async function startKeyring(scene: Scene) {
  const address = `unix:path=${join(scene.root, 'bus')}`;
  const env = { ...scene.env, DBUS_SESSION_BUS_ADDRESS: address, XDG_RUNTIME_DIR: scene.root };
  const bus = spawn('dbus-daemon', ['--session', '--nofork', '--print-address', `--address=${address}`], { env });
  onTestFinished(() => void bus.kill());
  await Promise.all([once(bus, 'spawn'), once(bus.stdout, 'data')]);

  const keyring = spawn('gnome-keyring-daemon', ['--foreground', '--unlock', '--components=secrets'], { env });
  onTestFinished(() => void keyring.kill());
  await once(keyring, 'spawn');
  keyring.stdin.end('password for this test');
  const listNames = [
    '--session',
    '--print-reply',
    '--dest=org.freedesktop.DBus',
    '/',
    'org.freedesktop.DBus.ListNames',
  ];
  await expect
    .poll(() => execFileSync('dbus-send', listNames, { env, encoding: 'utf8' }))
    .toContain('freedesktop.secrets');
  return { ...GNOME, DBUS_SESSION_BUS_ADDRESS: address };
}

test('on a desktop whose keyring is not running, the window says that only a file holds the key', async () => {
  const { page, client } = await openApp(await setScene(), { env: GNOME });
  expect((await client.status()).key).toMatchObject({ keptIn: 'file', state: 'ready' });
  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'Signing key' })).toContainText('no keychain or passphrase');
});

test('a real keyring seals the key; without it nothing is signed, and enforcement goes on', async () => {
  const scene = await setScene();
  const env = await startKeyring(scene);

  const first = await openApp(scene, { env });
  await first.pinPhrase();
  await button(first.page, 'Policy').click();
  await expect(first.page.getByRole('region', { name: 'Signing key' })).toContainText('sealed by the system keychain');
  await first.quit();

  const second = await openApp(scene, { env });
  await masterSwitch(second.page).click();
  await expect(masterSwitch(second.page)).toBeChecked();
  await second.quit();

  const { page, send, answerDialogs } = await openApp(scene, { env: GNOME });
  await button(page, 'Policy').click();
  await expect(page.getByRole('region', { name: 'Signing key' })).toContainText('Cannot sign');
  await answerDialogs('Approve');
  await masterSwitch(page).click();
  await expect(page.getByRole('alert')).toBeVisible();
  await expect(masterSwitch(page)).toBeChecked();
  expect((await send(PHRASE)).status).toBe(400);
});
