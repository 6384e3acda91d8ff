// Installs programs from conda-forge into the user's cache folder.
'use strict';
const { spawnSync } = require('child_process');
const { randomBytes } = require('crypto');
const fs = require('fs');
const { homedir } = require('os');
const { basename, dirname, join } = require('path');
const { say, SetUpError } = require('./basics.cjs');

/**
 * @typedef {object} CondaPackage
 * @property {string} folder Its name in the cache.
 * @property {string} spec What to ask micromamba for.
 * @property {string} program The executable, relative to the folder.
 * @property {(program: string) => boolean} works
 */

/**
 * The path of the package's program, installed first if need be.
 * @param {CondaPackage} wanted
 * @returns {string}
 */
function cachedCondaPackage({ folder, spec, program, works }) {
  const target = join(process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache'), 'gatehouse', folder);
  if (works(join(target, program))) return join(target, program);

  if (spawnSync('micromamba', ['--version'], { stdio: 'ignore' }).error) {
    throw new SetUpError('micromamba is not on the PATH.');
  }
  say(`Installing ${spec} from conda-forge into ${target}`);

  // A conda environment cannot be moved. So each attempt has a folder of its own, and only a
  // finished one gets linked: an interrupted install is never used, and two at once do not meet.
  const attempt = `${target}.${randomBytes(4).toString('hex')}`;
  fs.mkdirSync(dirname(target), { recursive: true });
  const args = ['create', '-y', '-q', '-p', attempt, '--override-channels', '-c', 'conda-forge', spec];
  const { status } = spawnSync('micromamba', args, { stdio: ['ignore', 2, 2] });
  const installed = status === 0 && works(join(attempt, program));

  if (works(join(target, program))) {
    remove(attempt);
  } else if (installed) {
    link(attempt, target);
  } else {
    remove(attempt);
    throw new SetUpError(`micromamba could not install ${spec}.`);
  }
  return join(target, program);
}

/**
 * @param {string} attempt
 * @param {string} target
 * @returns {void}
 */
function link(attempt, target) {
  const windows = process.platform === 'win32';
  const staged = `${attempt}.link`;
  fs.symlinkSync(windows ? attempt : basename(attempt), staged, 'junction');
  try {
    fs.renameSync(staged, target);
  } catch {
    // A rename replaces a link, but not the folder of a broken install.
    remove(target);
    fs.renameSync(staged, target);
  }
}

/**
 * @param {string} folder
 * @returns {void}
 */
function remove(folder) {
  if (!fs.existsSync(folder)) return;
  // Before Node 14.14, rmdirSync did the work of rmSync.
  const removeTree = fs.rmSync || fs.rmdirSync;
  removeTree(folder, { recursive: true });
}

module.exports = { cachedCondaPackage };
