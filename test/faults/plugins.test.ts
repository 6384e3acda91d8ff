import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { LINUX, openFiles, peakMegabytes } from './leaks.ts';
import { expectPromisesKept } from './oracle.ts';
import { LONG, SLOW } from './seed.ts';
import { startTrial, type Trial } from './trial.ts';

const AT_ONCE = ['crash', 'orphan', 'endless', 'garbage', 'stranger', 'nonsense', 'deep'];
const BY_TIMEOUT = ['hang', 'spin', 'mute', 'chatter', 'stderr', 'half'];

async function untilItJudgesAgain(trial: Trial) {
  const status = async () => (await trial.call(0, { forbidden: undefined })).got!.status;
  await expect.poll(status, { timeout: 30_000 }).toBe(200);
}

test.for([true, false])('a plugin that crashes, hangs, floods or answers nonsense (armed: %s)', SLOW, async (armed) => {
  const trial = await startTrial({ armed, manifest: { timeoutMs: 400 } });
  const cues = [...AT_ONCE, ...BY_TIMEOUT];
  for (let round = 0; round < (LONG ? 10 : 1); round++) {
    for (const cue of cues) {
      await Promise.all([trial.call(0, { cue, forbidden: undefined }), trial.traffic(4, 1)]);
      await trial.gatehouse.log();
      await untilItJudgesAgain(trial);
    }
  }
  const { log } = await expectPromisesKept(trial);
  expect(log.filter(({ standing }) => standing === 'unjudged').length).toBeGreaterThanOrEqual(cues.length);
});

test.runIf(LINUX)('an answer of millions of values costs little memory, and a verdict keeps 200', SLOW, async () => {
  const trial = await startTrial({ armed: true });
  for (const cue of ['junk', 'swarm', 'nitpick']) {
    await trial.call(0, { cue, forbidden: undefined });
    await untilItJudgesAgain(trial);
  }
  expect(peakMegabytes(trial.gatehouse)).toBeLessThan(500);
  const { log } = await expectPromisesKept(trial);
  expect(log.find(({ standing }) => standing === 'blocked')?.verdicts[0]?.findings.length).toBeLessThanOrEqual(200);
});

test.runIf(LINUX)('a plugin that cannot restart for want of file handles is started once it can', SLOW, async () => {
  const trial = await startTrial({ armed: true });
  const { pid, client } = trial.gatehouse;
  await untilItJudgesAgain(trial);
  const limit = (files: number) => execFileSync('prlimit', [`--pid=${pid}`, `--nofile=${files}:`]);
  // Enough to copy the plugin, and too few for its pipes.
  limit(openFiles(pid).length + 1);
  await trial.call(0, { cue: 'crash', forbidden: undefined });
  await expect.poll(async () => (await client.status()).plugins[0]?.problem).toContain('EMFILE');
  limit(1024);
  await untilItJudgesAgain(trial);
  await expectPromisesKept(trial);
});
