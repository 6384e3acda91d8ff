import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../set-up/basics.ts';
import type { Part } from './dist.ts';

/** SQLite, compiled for each system. With these inside, Gatehouse installs with no dependency and no compiler. */
export const prebuilds: Part = {
  name: 'prebuilds',
  inputs: [],
  build: (outDir) => cp(join(ROOT, 'node_modules', 'better-sqlite3', 'prebuilds'), outDir, { recursive: true }),
};
