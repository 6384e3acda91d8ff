import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { connect, createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { cachedCondaPackage } from '../bin/launcher/conda.cjs';
import { ended, hasEnded, type Contestant, type Venue } from './contestant.ts';

const VERSION = '12.2.1';
export const MITMPROXY = `mitmproxy ${VERSION}`;

export function installMitmproxy(): string {
  return cachedCondaPackage({
    folder: `mitmproxy-${VERSION}`,
    spec: `mitmproxy=${VERSION}`,
    program: 'bin/mitmdump',
    works: (program) => spawnSync(program, ['--version']).status === 0,
  });
}

export async function mitmproxy(mitmdump: string, { upstream, folder, signal }: Venue): Promise<Contestant> {
  const port = await freePort();
  const store = join(folder, 'store');
  const flows = join(store, 'flows');
  mkdirSync(store);
  const listen = ['--listen-host', '127.0.0.1', '-p', String(port), '--mode', `reverse:${upstream}`];
  const child = spawn(mitmdump, ['-q', ...listen, '-w', flows, '--set', `confdir=${folder}`], {
    stdio: ['ignore', 2, 2],
  });
  signal.addEventListener('abort', () => child.kill());

  while (!(await accepts(port))) {
    assert.ok(!hasEnded(child), 'mitmproxy did not start');
    await sleep(100);
  }
  return {
    name: MITMPROXY,
    url: `http://127.0.0.1:${port}`,
    store,
    async finish(turns): Promise<void> {
      child.kill();
      await ended(child);
      const stored = readFileSync(flows);
      let from = 0;
      for (const { request } of turns) {
        const at = stored.indexOf(request, from);
        assert.ok(at >= 0, 'mitmproxy did not store every request');
        from = at + request.length;
      }
    },
  };
}

async function freePort(): Promise<number> {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function accepts(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1');
    socket.on('connect', () => socket.end(() => resolve(true))).on('error', () => resolve(false));
  });
}
