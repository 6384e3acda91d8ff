#!/usr/bin/env node
// This file and launcher/ must load on Node 12: no `?.`, no `??`, no `node:` prefix.
'use strict';
const { existsSync } = require('fs');
const { join } = require('path');
const { pathToFileURL } = require('url');
const { fail, isSupported, ROOT } = require('./launcher/basics.cjs');

async function main() {
  if (!isSupported(process.versions.node)) {
    const { findNode } = require('./launcher/find-node.cjs');
    const { handOver } = require('./launcher/hand-over.cjs');
    return handOver(findNode(), process.argv.slice(1));
  }
  const cli = join(ROOT, 'dist', 'main', 'cli.js');
  const isCheckout = existsSync(join(ROOT, 'scripts', 'build.ts'));
  if (isCheckout && !existsSync(cli)) {
    const { installDependencies, build } = require('./launcher/set-up.cjs');
    await installDependencies();
    await build(['--if-stale']);
  }
  await import(pathToFileURL(cli).href);
}

main().catch(fail);
