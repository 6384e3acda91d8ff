// What each npm script does. This runs before dependencies are installed, so it imports none.
import { join } from 'node:path';
import { fail, ROOT, SetUpError } from './set-up/basics.ts';
import { handOver } from '../src-main/home/hand-over.ts';
import { build, installDependencies, toolEnvironment } from './set-up/checkout.ts';
import { markPrebuilt, mendGlobalGitInstall } from './tasks/npm-faults.ts';
import { packageApp } from './tasks/package.ts';
import { start } from './tasks/start.ts';
import { nodeOnDisplay, runAll, test } from './tasks/tools.ts';

type Task = (args: string[]) => Promise<void> | void;

const onCurrentBuild =
  (task: Task): Task =>
  async (args) => {
    await build(['--if-stale']);
    await task(args);
  };

const withAgents =
  (task: Task): Task =>
  async (args) => {
    await installDependencies(join(ROOT, 'test', 'agents'));
    await task(args);
  };

/** Those with a program of their own. */
const BENCHMARKS = new Map<string | undefined, string>([
  ['window', 'window/main.ts'],
  ['commands', 'commands.ts'],
  ['backtest', 'backtest.ts'],
  ['record', 'record.ts'],
]);

const TASKS: Record<string, Task> = {
  build,
  // For .ci/run, whose tests have no network.
  'set-up': onCurrentBuild(withAgents(() => {})),
  'install-packages': onCurrentBuild((args) => runScript('test/packaging/support/install.ts', args)),
  start: onCurrentBuild(start),
  test: onCurrentBuild((args) => test('core', args)),
  'test:agents': onCurrentBuild(withAgents((args) => test('agents', args))),
  'test:desktop': onCurrentBuild(withAgents((args) => test('desktop', args))),
  'test:packaging': onCurrentBuild(withAgents((args) => test('packaging', args))),
  package: onCurrentBuild(packageApp),
  // npm runs this before it packs, after it installs, and when it installs from git.
  prepare: onCurrentBuild(() => {
    markPrebuilt();
    mendGlobalGitInstall();
  }),
  bench: onCurrentBuild((args) => {
    const own = BENCHMARKS.get(args[0]);
    return nodeOnDisplay([join(ROOT, 'bench', own ?? 'main.ts'), ...args.slice(own ? 1 : 0)]);
  }),
  lint: (paths) =>
    runAll(
      ['oxlint', '--type-aware', ...orEverything(paths)],
      ['prettier', '--check', '--ignore-unknown', ...orEverything(paths)],
    ),
  format: (paths) => runAll(['prettier', '--write', '--ignore-unknown', '--log-level', 'warn', ...orEverything(paths)]),
  typecheck: () => runAll(['tsc', '-p', '.'], ['tsc', '-p', 'src-renderer'], ['tsc', '-p', 'bench/window']),
};

async function runTask([name = '', ...args]: string[]): Promise<void> {
  const task = TASKS[name];
  if (!task) throw new SetUpError(`There is no task "${name}". Choose from: ${Object.keys(TASKS).join(', ')}.`);
  await installDependencies();
  await task(args);
}

function runScript(path: string, args: string[]): Promise<never> {
  return handOver(process.execPath, [join(ROOT, path), ...args], { env: toolEnvironment() });
}

function orEverything(paths: string[]): string[] {
  return paths.length > 0 ? paths : ['.'];
}

await runTask(process.argv.slice(2)).catch(fail);
