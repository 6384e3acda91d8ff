// Keeps two commands from setting up one checkout at the same time.
import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemCodeOf } from '../../src-main/contract/errors.ts';
import { ROOT, say } from './basics.ts';

// Not in node_modules, which `npm ci` empties.
const LOCK = join(ROOT, 'dist', '.set-up.lock');

export async function exclusively(work: () => void): Promise<void> {
  mkdirSync(dirname(LOCK), { recursive: true });
  for (let waits = 0; !tryLock(); waits++) {
    if (waits === 20) say(`Waiting for another command to finish setting up. If there is none, delete ${LOCK}`);
    await sleep(100);
  }
  try {
    work();
  } finally {
    rmSync(LOCK, { force: true });
  }
}

function tryLock(): boolean {
  try {
    writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (systemCodeOf(error) !== 'EEXIST') throw error;
    if (holderIsGone()) rmSync(LOCK, { force: true });
    return false;
  }
}

function holderIsGone(): boolean {
  try {
    const holder = Number(readFileSync(LOCK, 'utf8'));
    // Empty for an instant while it is being taken, or for good if its holder died just then.
    if (!holder) return Date.now() - statSync(LOCK).mtimeMs > 5000;
    process.kill(holder, 0);
    return holder === process.pid;
  } catch (error) {
    return systemCodeOf(error) === 'ESRCH';
  }
}
