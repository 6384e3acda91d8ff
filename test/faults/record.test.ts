import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, constants, linkSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openRecord, withRecord } from '../record/files.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { homeAsSeenBy, LINUX } from './leaks.ts';
import { expectPromisesKept, wholeLog } from './oracle.ts';
import { dice, LONG, SLOW } from './seed.ts';
import { startTrial } from './trial.ts';

const ROUNDS = LONG ? 20 : 2;
const MOUNT = 'mkdir -p "$GATEHOUSE_HOME" && mount -t tmpfs -o size=32m tmpfs "$GATEHOUSE_HOME" && exec "$@"';
/** Only the service sees this disk, which goes when it does. */
const ON_SMALL_DISK = ['unshare', '-Urm', 'sh', '-c', MOUNT, 'sh'];
const CAN_MOUNT = spawnSync('unshare', ['-Urm', 'mount', '-t', 'tmpfs', 'tmpfs', import.meta.dirname]).status === 0;

const problemOf = (gatehouse: Gatehouse) => async () => (await gatehouse.client.status()).recordProblem;

// Each of these starts a fault, and gives the function that ends it.

function lock({ home }: Gatehouse) {
  const other = openRecord(home).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void other.close());
  return () => void other.close();
}

function fillDisk(gatehouse: Gatehouse) {
  const ballast = join(homeAsSeenBy(gatehouse), 'ballast');
  expect(() => writeFileSync(ballast, Buffer.alloc(33 * 2 ** 20))).toThrow('ENOSPC');
  return () => rmSync(ballast);
}

function limitFiles({ pid }: Gatehouse) {
  const limit = (bytes: string) => void execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);
  limit('0');
  return () => limit('unlimited');
}

/** The writer's next head is a pipe that nobody reads, so it waits as it would for a disk that hangs. */
async function stallWriter({ home, folder, client }: Gatehouse) {
  const [pipe, nextHead] = [join(folder, 'pipe'), join(home, 'record', 'head.draft')];
  execFileSync('mkfifo', [pipe]);
  await expect.poll(() => linkSync(pipe, nextHead)).toBeUndefined();
  const release = () => {
    rmSync(nextHead, { force: true });
    closeSync(openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK));
  };
  onTestFinished(release);
  // An act is followed by a head at once.
  await client.setConfig('plan', 'premium');
  return release;
}

test.runIf(LINUX)(`a full disk (${CAN_MOUNT ? 'a small tmpfs' : 'a limit on file size'})`, SLOW, async () => {
  const trial = await startTrial({ armed: true, launcher: CAN_MOUNT ? ON_SMALL_DISK : [] });
  const { gatehouse } = trial;
  for (let round = 0; round < ROUNDS; round++) {
    await trial.traffic(4, 2);
    const makeRoom = CAN_MOUNT ? fillDisk(gatehouse) : limitFiles(gatehouse);
    await trial.traffic(4, 8);
    await expect.poll(problemOf(gatehouse)).toContain('cannot be written');
    await expect(gatehouse.client.disarm()).rejects.toThrow(/ENOSPC|EFBIG/);
    await trial.traffic(4, 2);
    makeRoom();
    await expect.poll(problemOf(gatehouse)).toBeNull();
  }
  const { verification } = await expectPromisesKept(trial);
  expect(new Set(verification.gaps.map((gap) => gap.split('; ').at(-1)))).toEqual(new Set(['nothing was lost']));
});

test('a database that is locked now and then', SLOW, async () => {
  const trial = await startTrial({ armed: true });
  const { below } = dice('locks');
  let locking = true;
  const traffic = trial.traffic(4, () => locking);
  for (let round = 0; round < ROUNDS; round++) {
    await setTimeout(below(200));
    const unlock = lock(trial.gatehouse);
    await setTimeout(below(800));
    unlock();
  }
  locking = false;
  await traffic;
  const { log } = await expectPromisesKept(trial);
  expect(log).toHaveLength(trial.calls.length);
});

test.for(['SIGTERM', 'SIGKILL'] as const)('%s while the database is locked loses nothing', SLOW, async (signal) => {
  const trial = await startTrial({ armed: true });
  const { gatehouse } = trial;
  const unlock = lock(gatehouse);
  await trial.traffic(4, 3);
  await gatehouse.restart(signal);
  await trial.traffic(4, 1);
  await gatehouse.restart(signal);
  unlock();
  const { verification } = await expectPromisesKept(trial);
  expect(verification.gaps).toContainEqual(expect.stringContaining('Gatehouse stopped'));
});

test.runIf(LINUX)('a stop while nothing can be written leaves a gap that says so', SLOW, async () => {
  const gatehouse = await startGatehouse();
  limitFiles(gatehouse);
  await gatehouse.send(prompt('Lost'));
  await gatehouse.restart();
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true, gaps: [expect.stringContaining('may be lost')] });
});

test('entries that the database refuses, however they arrive, do not hold up the rest', SLOW, async () => {
  const gatehouse = await startGatehouse();
  const refuse = `CREATE TRIGGER refuse BEFORE INSERT ON entries WHEN new.json LIKE '%Refused%' BEGIN SELECT raise(ABORT, 'no'); END`;
  withRecord(gatehouse.home, (db) => db.exec(refuse));
  for (const text of ['Refused', 'Refused again', 'Kept', 'Refused once more']) await gatehouse.send(prompt(text));
  await expect.poll(problemOf(gatehouse)).toBeNull();
  expect(await gatehouse.log()).toHaveLength(1);
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true });
});

test.runIf(LINUX)('a query waits for a writer that is over a second behind', SLOW, async () => {
  const trial = await startTrial({ armed: true });
  const release = await stallWriter(trial.gatehouse);
  await trial.traffic(4, 1);
  const listing = wholeLog(trial.gatehouse.client);
  expect(await Promise.race([listing, setTimeout(1500, 'still waiting')])).toBe('still waiting');
  release();
  await listing;
  await expectPromisesKept(trial);
});

test.runIf(LINUX)('what waits for a stalled writer is bounded, and the loss is recorded', SLOW, async () => {
  const gatehouse = await startGatehouse({ scriptAllPaths: true, script: () => ({ status: 200, json: {} }) });
  const release = await stallWriter(gatehouse);
  const body = Buffer.alloc(60 * 2 ** 20, 0xff);
  const upload = () => gatehouse.send(body, { path: '/agent/anthropic/upload' });
  await Promise.all([setTimeout(5000), ...[1, 2, 3, 4, 5].map(upload)]);
  await Promise.all([1, 2].map(upload));
  expect(await problemOf(gatehouse)()).toContain('too slow');
  release();
  await expect.poll(problemOf(gatehouse), { timeout: 60_000 }).toBeNull();
  expect((await gatehouse.log()).map(({ outcome }) => outcome)).toEqual(Array(7).fill('forwarded'));
  const { ok, gaps } = await gatehouse.client.verify();
  expect(ok).toBe(true);
  expect(gaps).toContainEqual(expect.stringMatching(/too slow.*bodies were lost/));
});

function spoil(file: string, from: number) {
  const bytes = readFileSync(file);
  writeFileSync(file, bytes.fill(dice(file.slice(-8)).text(997), from));
}

test.for([0, 4096])('a search index that is spoilt from byte %i on is built again', SLOW, async (from) => {
  const trial = await startTrial({ armed: true });
  const { gatehouse } = trial;
  await trial.traffic(4, 3);
  const found = await gatehouse.log('forbidden');
  await gatehouse.kill();
  spoil(join(gatehouse.home, 'record', 'search-1.db'), from);
  await gatehouse.restart();
  expect(found).not.toEqual([]);
  expect(await gatehouse.log('forbidden')).toEqual(found);
  await expectPromisesKept(trial);
});

test(
  'a database whose pages are spoilt leaves enforcement on, and neither status nor verify hides it',
  SLOW,
  async () => {
    const trial = await startTrial({ armed: true });
    const { gatehouse } = trial;
    await trial.traffic(4, 3);
    await gatehouse.kill();
    spoil(join(gatehouse.home, 'record', 'record.db'), 8192);
    await gatehouse.restart();
    expect(await trial.call(0, { forbidden: undefined })).toMatchObject({ got: { status: 200, end: 'complete' } });
    expect(await trial.call(0, { forbidden: 'request' })).toMatchObject({ got: { status: 400 }, arrivals: [] });
    expect(await problemOf(gatehouse)()).toContain('malformed');
    expect(await gatehouse.cli(['verify'])).toMatchObject({ code: 1 });
  },
);
