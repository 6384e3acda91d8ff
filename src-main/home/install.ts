import { join } from 'node:path';
import packageJson from '../../package.json' with { type: 'json' };

export const VERSION: string = packageJson.version;
export const DEFAULT_PORT = 7447;

// Every built module lies directly in dist/main, so these hold from any of them.
const built = import.meta.dirname;

/** Where the parts of this installation are. */
export const INSTALL = {
  root: join(built, '..', '..'),
  assets: join(built, '..', '..', 'assets'),
  renderer: join(built, '..', 'renderer'),
  bundledPlugins: join(built, '..', 'plugins'),
  cli: join(built, 'cli.js'),
  recordWriter: join(built, 'record-writer.js'),
  recordReader: join(built, 'record-reader.js'),
  counter: join(built, 'counter.js'),
  sender: join(built, 'sender.js'),
  erasurePlanner: join(built, 'erasure-planner.js'),
  replayer: join(built, 'replayer.js'),
  verifier: join(built, 'verifier.js'),
  tracer: join(built, 'tracer.js'),
  exporter: join(built, 'exporter.js'),
} as const;
