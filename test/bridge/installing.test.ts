import { lstatSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { uninstallAllHooks } from '../../src-main/bridge/hooks.ts';
import { homeAt } from '../../src-main/home/paths.ts';
import { CLI, scratchFolder } from '../support/gatehouse.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { BLOCKED, PASSED, startBridge, workbench, type Repo } from './support.ts';

function snapshot(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const stats = lstatSync(join(folder, name));
    return [name, stats.mode, stats.isFile() && readFileSync(join(folder, name), 'latin1')];
  });
}

/** Like husky's, it finds its work by its own name and folder. */
function addHooks(repo: Repo, folder: string) {
  for (const hook of ['pre-push', 'pre-commit']) {
    repo.script(join(folder, hook), '. "$(dirname "$0")/$(basename "$0").body"');
    repo.write(join(folder, `${hook}.body`), `echo "own ${hook} [$*] [$(cat)]" >&2; exit "\${OWN_EXIT:-0}"`);
  }
}

const SET_UPS: Record<string, (work: Repo) => void> = {
  'hooks in .git/hooks': (work) => addHooks(work, '.git/hooks'),
  'a relative core.hooksPath in the work tree': (work) => {
    addHooks(work, '.husky/_');
    work.git('config', 'core.hooksPath', '.husky/_');
  },
  'a global core.hooksPath': (work) => {
    addHooks(work, '../shared hooks');
    work.git('config', '--global', 'core.hooksPath', '~/shared hooks');
  },
  "a worktree's own core.hooksPath": (work) => {
    addHooks(work, 'hooks');
    work.git('config', 'extensions.worktreeConfig', 'true');
    work.git('config', '--worktree', 'core.hooksPath', 'hooks');
  },
  '.git/hooks as a link to tracked files': (work) => {
    addHooks(work, 'tracked');
    rmSync(join(work.path, '.git/hooks'), { recursive: true });
    symlinkSync('../tracked', join(work.path, '.git/hooks'));
  },
};

describe.each(Object.entries(SET_UPS))('with %s', (_name, setUp) => {
  test('the hooks go on working, and only this repository is guarded', async () => {
    const bench = await startBridge();
    const { work, origin } = bench.pair();
    setUp(work);
    const tip = work.commit({ a: 'fine' });
    await work.install();
    expect(work.git('status', '--porcelain')).toBe('');

    const failing = { OWN_EXIT: '7' };
    expect(work.attempt(['hook', 'run', 'pre-commit'], '', failing)).toMatchObject({
      status: 7,
      stderr: 'own pre-commit [] []\n',
    });
    expect(work.attempt(['push', 'origin', 'main'], '', failing)).toMatchObject({ status: 1 });
    const update = `refs/heads/main ${tip} refs/heads/main ${'0'.repeat(40)}`;
    expect(work.push('origin', 'main')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(`own pre-push [origin ${origin.path}] [${update}]`),
    });
    work.commit({ a: FORBIDDEN });
    expect(work.push()).toMatchObject(BLOCKED);

    const other = bench.pair('other').work;
    other.commit({ a: FORBIDDEN });
    expect(other.push()).toMatchObject(PASSED);
  });
});

test.each(
  Object.entries({
    ...SET_UPS,
    'no hooks': () => {},
    'no hooks folder': (work: Repo) => rmSync(join(work.path, '.git/hooks'), { recursive: true }),
  }),
)('with %s, installing twice changes nothing, and uninstalling restores every byte', async (_name, setUp) => {
  const bench = workbench();
  const work = bench.init('work');
  setUp(work);
  const before = snapshot(bench.folder);
  await work.install();
  const installed = [snapshot(bench.folder), snapshot(bench.home)];
  expect(installed[0]).not.toEqual(before);
  await work.install();
  expect([snapshot(bench.folder), snapshot(bench.home)]).toEqual(installed);
  expect(await bench.at(bench.folder).bridge('uninstall', 'work')).toMatchObject({ code: 0 });
  expect(snapshot(bench.folder)).toEqual(before);
});

test("a bare repository's own receiving hooks go on working", async () => {
  const { work, origin } = (await startBridge()).pair();
  for (const hook of ['pre-receive', 'post-receive']) origin.script(`hooks/${hook}`, `echo "own ${hook} $(cat)"`);
  await origin.install();
  const update = `${'0'.repeat(40)} ${work.commit({ a: 'fine' })} refs/heads/main`;
  const { stderr } = work.push();
  expect(stderr).toContain(`own pre-receive ${update}`);
  expect(stderr).toContain(`own post-receive ${update}`);
  work.commit({ a: FORBIDDEN });
  expect(work.push()).toMatchObject(BLOCKED);
});

test('the guard outlasts husky setting core.hooksPath, and a move of the repository', async () => {
  const bench = await startBridge();
  const { work } = bench.pair();
  addHooks(work, '.husky/_');
  await work.install();
  work.git('config', 'core.hooksPath', '.husky/_');
  renameSync(work.path, `${work.path}-moved`);
  const moved = bench.at(`${work.path}-moved`);
  expect(moved.attempt(['hook', 'run', 'pre-commit']).stderr).toContain('own pre-commit');
  moved.commit({ a: FORBIDDEN });
  expect(moved.push()).toMatchObject(BLOCKED);
});

test('installing in one worktree guards the others', async () => {
  const bench = await startBridge();
  const { work } = bench.pair();
  work.commit({ a: 'fine' });
  work.git('worktree', 'add', '../linked');
  const linked = bench.at(join(bench.folder, 'linked'));
  await linked.install();
  for (const tree of [work, linked]) {
    tree.commit({ a: FORBIDDEN });
    expect(tree.push()).toMatchObject(BLOCKED);
  }
});

test('`bridge list` tells when the hooks were displaced, and installing again repairs that', async () => {
  const work = workbench().init('work');
  const listed = async () => JSON.parse((await work.bridge('list', '--json')).stdout);
  await work.install();
  work.git('config', 'core.hooksPath', 'elsewhere');
  expect(await listed()).toEqual([{ repository: work.path, hooks: [], guarded: false }]);
  expect(await work.doctor()).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`no longer run in ${work.path}`),
  });
  await work.install();
  expect(await listed()).toEqual([{ repository: work.path, hooks: ['pre-receive', 'pre-push'], guarded: true }]);
});

test('a hook whose Gatehouse is gone refuses, and says what to delete', async () => {
  const { work } = workbench(join(scratchFolder(), `it's a "$home"`)).pair();
  await work.install();
  const hook = join(work.path, '.git/hooks/pre-push');
  writeFileSync(hook, readFileSync(hook, 'utf8').replaceAll(CLI, `${CLI}.gone`));
  work.commit({ a: 'fine' });
  const { status, stderr } = work.push();
  expect(status).toBe(1);
  expect(stderr).toContain(`${CLI}.gone is gone, so the push is refused`);
  expect(stderr).toContain('delete .git/hooks/pre-push');
});

test('uninstallAllHooks cleans every repository that is still there', async () => {
  const bench = workbench();
  const { work, origin } = bench.pair();
  addHooks(work, '.git/hooks');
  const before = snapshot(bench.folder);
  const gone = bench.init('gone');
  for (const repo of [work, gone, origin]) await repo.install();
  rmSync(gone.path, { recursive: true });

  expect(uninstallAllHooks(homeAt(bench.home))).toEqual([work.path, origin.path]);
  expect(snapshot(bench.folder)).toEqual(before);
  expect((await work.bridge('list')).stdout).toBe('No repository is guarded.\n');
});
