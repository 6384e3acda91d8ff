#!/usr/bin/env node
// CommonJS in plain syntax, so that any Node gets as far as saying that it is too old.
'use strict';
const { existsSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');

const OLDEST_NODE = 26;
const ROOT = join(__dirname, '..');

async function main() {
  if (Number.parseInt(process.versions.node) < OLDEST_NODE) {
    console.error(`Gatehouse needs Node ${OLDEST_NODE} or newer, and this is Node ${process.versions.node}.`);
    console.error('Install it from https://nodejs.org or with your version manager, then run this again.');
    process.exit(1);
  }
  const cli = join(ROOT, 'dist', 'main', 'cli.js');
  const isFreshCheckout = !existsSync(cli) && existsSync(join(ROOT, 'scripts'));
  if (isFreshCheckout) {
    const { setUp } = await import('../scripts/set-up/checkout.ts');
    await setUp();
  }
  await import(pathToFileURL(cli).href);
}

void main();
