import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lockHome } from '../../src-main/home/lock.ts';
import { homeAt } from '../../src-main/home/paths.ts';
import { runCli, scratchFolder } from '../support/gatehouse.ts';
import { actPath } from '../support/home-files.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { BLOCKED, guardedPair, PASSED, SIDES, startBridge, workbench } from './support.ts';

/** A home whose lock is held by something that does not answer, so that no service can start. */
async function withUnstartableService(armed: boolean) {
  const bench = await startBridge({ armed });
  const { work } = await guardedPair(bench, 'pre-push');
  work.commit({ a: 'fine' });
  const { act } = await bench.gatehouse.client.status();
  await bench.gatehouse.kill();
  onTestFinished(lockHome(homeAt(bench.home)));
  return { work, newestAct: actPath(bench.home, act) };
}

/** For a service that a hook starts. */
function stopWhenFinished(home: string) {
  onTestFinished(async () => {
    await runCli(home, ['stop']);
  });
}

const refused = (why: string) => ({ status: 1, stderr: expect.stringContaining(`could not be judged and ${why}`) });

test.each(SIDES)("%s starts the service, without git's environment or the user's PATH", async (side) => {
  const bench = await startBridge();
  const { work } = await guardedPair(bench, side);
  work.commit({ a: FORBIDDEN });
  await bench.gatehouse.kill();
  stopWhenFinished(bench.home);
  const onlyGit = scratchFolder();
  symlinkSync(execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim(), join(onlyGit, 'git'));
  const spy = join(bench.folder, 'spy.cjs');
  const log = join(bench.folder, 'environment.json');
  appendFileSync(
    spy,
    `if (process.argv[2] === 'serve') require('fs').writeFileSync(${JSON.stringify(log)}, JSON.stringify(process.env));`,
  );

  expect(
    work.attempt(['push', 'origin', 'main'], '', { PATH: onlyGit, NODE_OPTIONS: `--require ${spy}` }),
  ).toMatchObject(BLOCKED);
  const env = JSON.parse(readFileSync(log, 'utf8'));
  expect(Object.keys(env).filter((name) => name.startsWith('GIT_'))).toEqual([]);
  expect(env).toMatchObject({ PATH: onlyGit, GATEHOUSE_HOME: bench.home });
});

test('a home with quotes in its name is found, through the config and the script', async () => {
  const bench = workbench(join(scratchFolder(), `it's a "$hôme" \\ #1`));
  const { work } = bench.pair();
  work.script('.git/hooks/pre-push', 'true');
  await work.install();
  stopWhenFinished(bench.home);
  work.commit({ a: 'fine' });
  expect(work.push()).toMatchObject(PASSED);
  expect(JSON.parse((await runCli(bench.home, ['log', '--json'])).stdout)).toMatchObject({ agent: 'bridge' });
});

test('a service that cannot start refuses the push while armed, also if the act that armed it is deleted', async () => {
  const { work, newestAct } = await withUnstartableService(true);
  expect(work.push()).toMatchObject(refused('bridge.ingress is armed'));
  rmSync(newestAct);
  expect(work.push()).toMatchObject(refused('the signed acts fail to verify'));
});

test('a service that cannot start does not block the push while nothing is armed', async () => {
  const { work } = await withUnstartableService(false);
  expect(work.push()).toMatchObject({ status: 0, stderr: expect.stringContaining('could not judge this push') });
});

test('a running service refuses the push while the acts fail to verify', async () => {
  const bench = await startBridge({ armed: false });
  const { work } = await guardedPair(bench, 'pre-receive');
  work.commit({ a: 'fine' });
  appendFileSync(actPath(bench.home, 1), 'edited');
  await bench.gatehouse.restart();
  expect(work.push()).toMatchObject({ status: 1, stderr: expect.stringContaining('fail to verify') });
});
