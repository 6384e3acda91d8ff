// The built service in the test's own process, with stand-ins for what the desktop app gives it.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished } from 'vitest';
import { Client } from '../../src-main/contract/client.ts';
import { homeAt } from '../../src-main/home/paths.ts';
import type { ServiceOptions } from '../../src-main/service.ts';
import { CLI } from './gatehouse.ts';

/** Its providers are the real ones, so it is for tests that send no traffic. */
export async function startInProcess(home: string, options: Pick<ServiceOptions, 'keyStore' | 'approver'> = {}) {
  const built: typeof import('../../src-main/service.ts') = await import(
    pathToFileURL(join(CLI, '..', 'service.js')).href
  );
  const service = await built.startService({ home: homeAt(home), port: 0, ...options });
  onTestFinished(() => service.stop());
  return { home, endpoints: service.endpoints, client: new Client(service.endpoints), stop: () => service.stop() };
}
