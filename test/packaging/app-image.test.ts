// A stand-in for the AppImage, whose tools need a download: electron-builder's own launcher around the Linux folder,
// in a new place at each start, which is gone afterwards.
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { flipFuses, FuseV1Options, FuseVersion } from '@electron/fuses';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { expect, onTestFinished, test } from 'vitest';
import { watchTray } from '../desktop/support/tray.ts';
import { scratchFolder } from '../support/gatehouse.ts';
import { expectGuardedPush, useCommandOnPath } from './support/lasting.ts';
import { installed, newUser } from './support/user.ts';
import { launchElectron } from '../desktop/support/launch.ts';

async function standInAppImage() {
  const root = scratchFolder();
  const [contents, image] = [join(root, 'contents'), join(root, 'My Gatehouse.AppImage')];
  execFileSync('cp', ['-al', installed('packaged app', 'linux-unpacked'), contents]);
  const launcher = generateAppRunScript({ ExecutableName: 'Gatehouse', ProductName: 'Gatehouse' });
  writeFileSync(join(contents, 'AppRun'), launcher, { mode: 0o755 });
  const mountAndRun = `#!/bin/sh
export APPIMAGE="$0" APPDIR="$(mktemp -d '${root}/.mount_XXXXXX')"
cp -al '${contents}/.' "$APPDIR"
"$APPDIR/AppRun" "$@"
code=$?
/bin/rm -rf "$APPDIR"
exit $code
`;
  writeFileSync(image, mountAndRun, { mode: 0o755 });

  // Only a debugger can click the tray's menu, so this copy alone takes one.
  const binary = join(contents, 'Gatehouse');
  rmSync(binary);
  copyFileSync(installed('packaged app', 'linux-unpacked', 'Gatehouse'), binary);
  await flipFuses(binary, { version: FuseVersion.V1, [FuseV1Options.EnableNodeCliInspectArguments]: true });
  return image;
}

test('the PATH script, git hooks, start at login and `run` outlast the mount', async () => {
  const image = await standInAppImage();
  const user = await newUser(installed('packaged app', 'linux-unpacked', 'resources', 'bin', 'gatehouse'), {
    display: true,
  });
  const electron = await launchElectron({ executablePath: image, args: ['--disable-gpu'], env: user.env });
  onTestFinished(() => electron.close().catch(() => {}));
  await expect.poll(() => existsSync(join(user.data, 'service.json')), { timeout: 60_000 }).toBe(true);
  const tray = await watchTray({ electron });
  await user.start();
  await useCommandOnPath(user);
  // A change of state makes the tray show its menu anew.
  await user.succeed('plugin', 'pin', 'tool-policy', '--yes');
  await expect.poll(tray.read).toMatchObject({ atLogin: false });
  await tray.click('Start at login');
  const entry = readFileSync(join(user.home, '.config', 'autostart', 'gatehouse.desktop'), 'utf8');
  expect(entry).toMatch(new RegExp(`^Exec=.* "${image}" .*"--hidden"$`, 'm'));
  await user.succeed('stop');

  expect(await (await user.start()).status()).toMatchObject({ shell: 'desktop' });
  await expectGuardedPush(user);
  expect(await user.succeed('run', '--', 'env')).not.toMatch(/\.mount_|APPIMAGE/);
  await user.succeed('stop');

  delete user.env['DISPLAY'];
  expect(await (await user.start()).status()).toMatchObject({ shell: 'headless' });
  await user.succeed('verify');
});
