// Makes a checkout ready to run. It imports no dependency, since it installs them.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, relative } from 'node:path';
import { fail, ROOT, say, SetUpError } from './basics.ts';
import { exclusively } from './lock.ts';

type Packages = Record<string, { version?: string; optional?: boolean }>;

export function setUp(): Promise<void> {
  return installDependencies()
    .then(() => build(['--if-stale']))
    .catch(fail);
}

/** An environment in which `node` is the Node that runs now. */
export function toolEnvironment(): NodeJS.ProcessEnv {
  const name = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH';
  return { ...process.env, [name]: [dirname(process.execPath), process.env[name] || '/usr/bin:/bin'].join(delimiter) };
}

/** Installs what the folder's lock file lists, unless that is there already. */
export async function installDependencies(folder = ROOT): Promise<void> {
  if (isInstalled(folder)) return;
  await exclusively(() => {
    if (!isInstalled(folder)) npmCi(folder);
  });
}

/** The arguments are those of scripts/build.ts. */
export function build(args: string[]): Promise<void> {
  return exclusively(() => runStep('The build', process.execPath, [join(ROOT, 'scripts', 'build.ts'), ...args], ROOT));
}

function isInstalled(folder: string): boolean {
  // npm writes this file last, so an interrupted install has none.
  const receipt = join(folder, 'node_modules', '.package-lock.json');
  if (!existsSync(receipt)) return false;
  const installed = packagesIn(receipt);
  return Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(([path, wanted]) => {
    const found = installed[path];
    return found ? found.version === wanted.version : path === '' || wanted.optional;
  });
}

function packagesIn(lockFile: string): Packages {
  return (JSON.parse(readFileSync(lockFile, 'utf8')) as { packages: Packages }).packages;
}

function npmCi(folder: string): void {
  say(`Installing the dependencies in ${relative(ROOT, join(folder, 'node_modules'))}`);
  // An npm that called us passes its own flags on, such as those of `install -g` or `pack --dry-run`.
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund', '--global=false', '--dry-run=false'];
  // Our own dependencies ship their binaries, and our `prepare` script would lead back here.
  if (folder === ROOT) args.push('--ignore-scripts');
  // The npm that called us, if one did, has the user's settings.
  const npm = process.env['npm_execpath'];
  if (npm?.endsWith('npm-cli.js')) runStep('npm ci', process.execPath, [npm, ...args], folder);
  else if (process.platform === 'win32') runStep('npm ci', 'cmd.exe', ['/c', 'npm', ...args], folder);
  else runStep('npm ci', 'npm', args, folder);
}

function runStep(name: string, program: string, args: string[], cwd: string): void {
  const { status, error } = spawnSync(program, args, { cwd, env: toolEnvironment(), stdio: ['ignore', 2, 2] });
  if (error) throw new SetUpError(`${name} could not start: ${error.message}`);
  if (status !== 0) throw new SetUpError(`${name} failed. Its messages are above.`);
}
