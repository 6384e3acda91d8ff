import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import type { Endpoints } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import { findEndpoints } from '../home/discovery.ts';
import { electronBinary, electronLaunch, hasDisplay } from '../home/electron.ts';
import { childEnvironment } from '../home/environment.ts';
import { INSTALL } from '../home/install.ts';
import { makeHome } from '../home/lock.ts';
import { currentHome, type Home } from '../home/paths.ts';
import { cliCommand, thisInstallation } from '../home/self.ts';
import { clientFor } from './connect.ts';
import { note } from './output.ts';

const START_PATIENCE_MS = 20_000;
const POLL_MS = 15;

/** The service that owns the home. If none does, this starts the app, or else a headless service. */
export async function ensureService(): Promise<Endpoints> {
  const home = currentHome();
  const running = await answering(home);
  if (running) return running;

  const { app } = thisInstallation();
  const electron = app ?? electronBinary(INSTALL.root);
  if (hasDisplay() && existsSync(electron)) {
    const { args } = electronLaunch(app ? undefined : INSTALL.root);
    const started = await startDetached(home, [electron, ...args, '--hidden']);
    if (started) return started;
  }
  const { words, env } = cliCommand();
  const started = await startDetached(home, [...words, 'serve'], env);
  if (!started) {
    throw new GatehouseError(
      'unavailable',
      `Gatehouse did not start. ${readFileSync(home.log, 'utf8')
        .trim()
        .replace(/^gatehouse: /, '')}`,
    );
  }
  note('Started Gatehouse headless. `gatehouse open` shows its traffic, and `gatehouse stop` ends it.');
  return started;
}

async function answering(home: Home): Promise<Endpoints | undefined> {
  const endpoints = findEndpoints(home);
  return (
    endpoints &&
    clientFor(endpoints)
      .status()
      .then(
        () => endpoints,
        () => undefined,
      )
  );
}

async function startDetached(
  home: Home,
  [program, ...args]: [string, ...string[]],
  env: Record<string, string> = {},
): Promise<Endpoints | undefined> {
  makeHome(home);
  // Appended to, so that the service can empty it when it is full.
  writeFileSync(home.log, '', { mode: 0o600 });
  const log = openSync(home.log, 'a');
  const child = spawn(program, args, {
    cwd: home.root,
    env: { ...childEnvironment(process.env), ...env, GATEHOUSE_HOME: home.root },
    stdio: ['ignore', 'ignore', log],
    // On Windows this also leaves it without a console. `windowsHide` would hide the app's first window too.
    detached: true,
  });
  closeSync(log);
  child.unref();

  let deadline = Date.now() + START_PATIENCE_MS;
  // A service that lost the race for the home exits, and the winner is about to answer.
  const giveUpSoon = (): void => void (deadline = Date.now() + 500);
  child.once('exit', giveUpSoon).once('error', giveUpSoon);
  while (Date.now() < deadline) {
    const endpoints = await answering(home);
    if (endpoints) return endpoints;
    await setTimeout(POLL_MS);
  }
  child.kill();
  return undefined;
}
