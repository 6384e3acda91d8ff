'use strict';
const { writeSync } = require('fs');
const { join } = require('path');

const ROOT = join(__dirname, '..', '..');

/** A failure whose message says all that the user needs. */
class SetUpError extends Error {}

/**
 * Whether that Node has zstd, which came in 22.15 and 23.8.
 * @param {string} version
 * @returns {boolean}
 */
function isSupported(version) {
  const [major = 0, minor = 0] = version.replace(/^v/, '').split('.').map(Number);
  return major >= 24 || (major === 23 && minor >= 8) || (major === 22 && minor >= 15);
}

/**
 * Writes to stderr, because stdout belongs to the command's data.
 * @param {string} message
 * @returns {void}
 */
function say(message) {
  // Opening process.stderr would change the mode of a pipe that our children share.
  writeSync(2, `${message}\n`);
}

/**
 * @param {unknown} error
 * @returns {never}
 */
function fail(error) {
  console.error(error instanceof SetUpError ? error.message : error);
  process.exit(1);
}

module.exports = { fail, isSupported, ROOT, say, SetUpError };
