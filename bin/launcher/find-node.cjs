// Finds, or installs, a Node that Gatehouse can run on.
'use strict';
const { spawnSync } = require('child_process');
const fs = require('fs');
const { dirname, join } = require('path');
const { isSupported, ROOT, SetUpError } = require('./basics.cjs');
const { cachedCondaPackage } = require('./conda.cjs');

// Kept inside the installation, so that it is found with any HOME and an empty environment.
const REMEMBERED = join(ROOT, 'node_modules', '.cache', 'gatehouse', 'node-path');

/** @returns {string} */
function findNode() {
  const remembered = readRemembered();
  if (remembered && works(remembered)) return remembered;
  const node = nodeFromCache();
  rememberNode(node);
  return node;
}

/** @returns {string} */
function nodeFromCache() {
  try {
    const program = process.platform === 'win32' ? 'node.exe' : 'bin/node';
    return cachedCondaPackage({ folder: 'node-24', spec: 'nodejs=24', program, works });
  } catch (error) {
    throw new SetUpError(
      `Gatehouse needs Node 22.15 or newer (on Node 23, 23.8), and this is Node ${process.versions.node}.\n` +
        `It could not fetch Node 24 by itself: ${error instanceof Error ? error.message : String(error)}\n` +
        'Install Node 24 from https://nodejs.org or with your version manager, then run this again.',
    );
  }
}

/**
 * @param {string} node
 * @returns {boolean}
 */
function works(node) {
  const { status, stdout } = spawnSync(node, ['--version'], { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
  return status === 0 && isSupported(stdout);
}

/** @returns {string | undefined} */
function readRemembered() {
  return fs.existsSync(REMEMBERED) ? fs.readFileSync(REMEMBERED, 'utf8') : undefined;
}

/**
 * @param {string} node
 * @returns {void}
 */
function rememberNode(node) {
  if (readRemembered() === node) return;
  try {
    fs.mkdirSync(dirname(REMEMBERED), { recursive: true });
    fs.writeFileSync(REMEMBERED, node);
  } catch {
    // A read-only installation looks in the user's cache each time.
  }
}

module.exports = { findNode, rememberNode };
