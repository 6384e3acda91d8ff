import { rmSync } from 'node:fs';
import type { Endpoints } from '../contract/api.ts';
import { readIfPresent, writePrivate } from './files.ts';
import { isHomeLocked } from './lock.ts';
import type { Home } from './paths.ts';

interface Published extends Endpoints {
  version: 1;
  pid: number;
}

export function publishEndpoints(home: Home, endpoints: Endpoints): void {
  writePrivate(home.endpoints, JSON.stringify({ version: 1, pid: process.pid, ...endpoints } satisfies Published));
}

export function withdrawEndpoints(home: Home): void {
  rmSync(home.endpoints, { force: true });
}

/** After a crash the file is stale, and its process id and port may be another program's. Only the lock tells. */
export function findEndpoints(home: Home): Published | undefined {
  try {
    return isHomeLocked(home) ? (JSON.parse(String(readIfPresent(home.endpoints))) as Published) : undefined;
  } catch {
    return undefined;
  }
}
