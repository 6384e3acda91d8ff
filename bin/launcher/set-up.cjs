// Makes a checkout ready to run. Called only once a supported Node is running.
'use strict';
const { spawnSync } = require('child_process');
const fs = require('fs');
const { delimiter, dirname, join, relative } = require('path');
const { ROOT, say, SetUpError } = require('./basics.cjs');
const { rememberNode } = require('./find-node.cjs');
const { exclusively } = require('./lock.cjs');

/** What this Node needs in order to run a .ts file. */
const TYPESCRIPT_FLAGS =
  process.features.typescript && !process.execArgv.includes('--experimental-strip-types')
    ? []
    : ['--experimental-strip-types', '--disable-warning=ExperimentalWarning'];

/**
 * An environment in which `node` is the Node that runs now.
 * @returns {NodeJS.ProcessEnv}
 */
function toolEnvironment() {
  const name = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') || 'PATH';
  return { ...process.env, [name]: [dirname(process.execPath), process.env[name] || '/usr/bin:/bin'].join(delimiter) };
}

/**
 * Installs what the folder's lock file lists, unless that is there already.
 * @param {string} [folder]
 * @returns {Promise<void>}
 */
async function installDependencies(folder = ROOT) {
  if (!isInstalled(folder)) {
    await exclusively(() => {
      if (!isInstalled(folder)) npmCi(folder);
    });
  }
  rememberNode(process.execPath);
}

/**
 * @param {string[]} args For scripts/build.ts.
 * @returns {Promise<void>}
 */
function build(args) {
  const script = join(ROOT, 'scripts', 'build.ts');
  return exclusively(() => runStep('The build', process.execPath, [...TYPESCRIPT_FLAGS, script, ...args], ROOT));
}

/**
 * @param {string} folder
 * @returns {boolean}
 */
function isInstalled(folder) {
  // npm writes this file last, so an interrupted install has none.
  const receipt = join(folder, 'node_modules', '.package-lock.json');
  if (!fs.existsSync(receipt)) return false;
  const installed = packagesIn(receipt);
  return Object.entries(packagesIn(join(folder, 'package-lock.json'))).every(([path, wanted]) => {
    const found = installed[path];
    return found ? found.version === wanted.version : path === '' || wanted.optional;
  });
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockFile) {
  /** @type {unknown} */
  const lock = JSON.parse(fs.readFileSync(lockFile, 'utf8'));
  return /** @type {{ packages: ReturnType<typeof packagesIn> }} */ (lock).packages;
}

/**
 * @param {string} folder
 * @returns {void}
 */
function npmCi(folder) {
  say(`Installing the dependencies in ${relative(ROOT, join(folder, 'node_modules'))}`);
  // An npm that called us passes its own flags on, such as those of `install -g` or `pack --dry-run`.
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund', '--global=false', '--dry-run=false'];
  // Our own dependencies ship their binaries, and our `prepare` script would lead back here.
  if (folder === ROOT) args.push('--ignore-scripts');
  // The npm that called us, if one did, has the user's settings.
  const npm = process.env['npm_execpath'];
  if (npm && npm.endsWith('npm-cli.js')) runStep('npm ci', process.execPath, [npm, ...args], folder);
  else if (process.platform === 'win32') runStep('npm ci', 'cmd.exe', ['/c', 'npm', ...args], folder);
  else runStep('npm ci', 'npm', args, folder);
}

/**
 * @param {string} name
 * @param {string} program
 * @param {string[]} args
 * @param {string} cwd
 * @returns {void}
 */
function runStep(name, program, args, cwd) {
  const { status, error } = spawnSync(program, args, { cwd, env: toolEnvironment(), stdio: ['ignore', 2, 2] });
  if (error) throw new SetUpError(`${name} could not start: ${error.message}`);
  if (status !== 0) throw new SetUpError(`${name} failed. Its messages are above.`);
}

module.exports = { build, installDependencies, toolEnvironment, TYPESCRIPT_FLAGS };
