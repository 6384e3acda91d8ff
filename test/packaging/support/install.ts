// Installs Gatehouse outside the checkout in each way that it ships. Only this needs the package registry, so
// `node test/packaging/support/install.ts FOLDER` can go first, for tests with GATEHOUSE_INSTALLS=FOLDER and no network.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import packageJson from '../../../package.json' with { type: 'json' };

const ROOT = join(import.meta.dirname, '..', '..', '..');

/** A PATH with these programs and no others. */
export function pathWith(folder: string, names: string[]): string {
  const folders = [dirname(process.execPath), ...(process.env['PATH'] ?? '').split(delimiter)];
  mkdirSync(folder, { recursive: true });
  for (const name of names) {
    const program = folders.map((each) => join(each, name)).find((each) => existsSync(each));
    if (!program) throw new Error(`${name} is not on the PATH.`);
    symlinkSync(program, join(folder, name));
  }
  return folder;
}

function install(folder: string) {
  // No compiler, make or Python.
  const PATH = pathWith(join(folder, 'tools'), 'node npm git sh sed basename dirname uname'.split(' '));
  const run = (cwd: string, program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, env: { ...process.env, PATH }, encoding: 'utf8', stdio: 'pipe' });

  // The working tree as it is, committed or not.
  const repository = join(folder, 'repository');
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => each && existsSync(join(ROOT, each)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  run(repository, 'git', 'init', '-q');
  run(repository, 'git', 'add', '.');
  run(repository, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Snapshot');

  run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  const sources = {
    tarball: join(folder, `gatehouse-${packageJson.version}.tgz`),
    git: `git+${pathToFileURL(repository).href}`,
  };
  for (const [name, source] of Object.entries(sources)) {
    mkdirSync(join(folder, name));
    run(folder, 'npm', 'install', '--prefer-offline', '--prefix', join(folder, name), source);
    run(folder, 'npm', 'install', '--prefer-offline', '--global', '--prefix', join(folder, `${name}-global`), source);
  }
  const electron = `electron@${packageJson.devDependencies.electron}`;
  run(folder, 'npm', 'install', '--global', '--prefix', join(folder, 'with-electron'), sources.tarball, electron);

  const output = `-c.directories.output=${join(folder, 'packaged app')}`;
  execFileSync(process.execPath, ['scripts/tasks.ts', 'package', '--linux', 'dir', '--x64', output], { cwd: ROOT });
}

/** Vitest's global set-up. */
export function setup() {
  if (process.env['GATEHOUSE_INSTALLS']) return undefined;
  const folder = (process.env['GATEHOUSE_INSTALLS'] = realpathSync(mkdtempSync(join(tmpdir(), 'gatehouse-installs-'))));
  install(folder);
  return () => rmSync(folder, { recursive: true, force: true });
}

if (process.argv[1] === import.meta.filename) install(process.argv[2]);
