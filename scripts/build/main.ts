import type { Part } from './dist.ts';
import { bundleForNode } from './node-bundle.ts';

const ENTRIES = {
  cli: 'src-main/cli/start.ts',
  service: 'src-main/service.ts',
  desktop: 'src-main/desktop/main.ts',
  'record-writer': 'src-main/record/writer-thread.ts',
  'record-reader': 'src-main/record/reader-thread.ts',
  counter: 'src-main/figures/counter-thread.ts',
  sender: 'src-main/telemetry/sender-thread.ts',
  'erasure-planner': 'src-main/record/erasure/planner-thread.ts',
  replayer: 'src-main/rehearsal/replay-thread.ts',
  verifier: 'src-main/operations/verify-thread.ts',
  tracer: 'src-main/trace/thread.ts',
  exporter: 'src-main/export/thread.ts',
};

export const main: Part = {
  name: 'main',
  inputs: ['src-main', 'plugins/sdk'],
  // Flat, because src-main/home/install.ts finds the installation from whichever chunk it lands in.
  build: (outDir) => bundleForNode(ENTRIES, outDir, { entryFileNames: '[name].js', chunkFileNames: 'chunk-[name].js' }),
};
