// Keeps two commands from setting up one checkout at the same time.
'use strict';
const fs = require('fs');
const { dirname, join } = require('path');
const { ROOT, say } = require('./basics.cjs');

// Not in node_modules, which `npm ci` empties.
const LOCK = join(ROOT, 'dist', '.set-up.lock');

/**
 * @param {() => void} work
 * @returns {Promise<void>}
 */
async function exclusively(work) {
  fs.mkdirSync(dirname(LOCK), { recursive: true });
  for (let waits = 0; !tryLock(); waits++) {
    if (waits === 20) say(`Waiting for another command to finish setting up. If there is none, delete ${LOCK}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  try {
    work();
  } finally {
    fs.rmSync(LOCK, { force: true });
  }
}

/** @returns {boolean} */
function tryLock() {
  try {
    fs.writeFileSync(LOCK, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    if (holderIsGone()) fs.rmSync(LOCK, { force: true });
    return false;
  }
}

/** @returns {boolean} */
function holderIsGone() {
  try {
    const holder = Number(fs.readFileSync(LOCK, 'utf8'));
    // Empty for an instant while it is being taken, or for good if its holder died just then.
    if (!holder) return Date.now() - fs.statSync(LOCK).mtimeMs > 5000;
    process.kill(holder, 0);
    return holder === process.pid;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/**
 * @param {unknown} error
 * @returns {string | undefined}
 */
function codeOf(error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}

module.exports = { exclusively };
