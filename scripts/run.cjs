// The way into every npm script: gets onto a Node that can run tasks.ts. Must load on Node 12.
'use strict';
const { fail, isSupported } = require('../bin/launcher/basics.cjs');
const { findNode } = require('../bin/launcher/find-node.cjs');
const { handOver } = require('../bin/launcher/hand-over.cjs');
const { TYPESCRIPT_FLAGS } = require('../bin/launcher/set-up.cjs');

async function main() {
  const self = process.argv.slice(1);
  if (!isSupported(process.versions.node)) return handOver(findNode(), self);
  if (!process.features.typescript) return handOver(process.execPath, [...TYPESCRIPT_FLAGS, ...self]);
  const { runTask } = await import('./tasks.ts');
  return runTask(process.argv.slice(2));
}

main().catch(fail);
