import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';

/** Processes show that they live by holding a connection. Unlike a process id, it does not outlast them. */
async function lifeline() {
  const sockets: Socket[] = [];
  const server = createServer((socket) => sockets.push(socket.on('error', () => {}).resume()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return { hold: `process.getBuiltinModule('net').connect(${port}, '127.0.0.1')`, sockets };
}

const endings: [string, (gatehouse: Gatehouse) => Promise<unknown>][] = [
  ['it is unpinned', ({ client }) => client.unpin('probe')],
  ['it is replaced', ({ client }) => client.pin({ source: 'block-phrase', alias: 'probe' })],
  ['it times out', ({ send }) => send(prompt('hang'))],
  ['it crashes', ({ send }) => send(prompt('crash'))],
  ['the service stops', ({ client }) => client.stop()],
  ['the service gets SIGTERM', ({ kill }) => kill()],
];

test.for(endings)('a stubborn plugin and its child end when %s', async ([, end]) => {
  const gatehouse = await startGatehouse();
  const { hold, sockets } = await lifeline();
  const code = `
    import { spawn } from 'node:child_process';
    process.on('SIGTERM', () => {});
    ${hold};
    spawn(process.execPath, ['-e', ${JSON.stringify(hold)}], { stdio: 'inherit' });
    const judge = ({ params }) => params.items[0].text === 'crash' && process.exit(1);`;
  await gatehouse.client.pin({ source: writeCustomPlugin(code, { timeoutMs: 200 }) });
  await expect.poll(() => sockets).toHaveLength(2);

  await end(gatehouse);
  await expect.poll(() => sockets.slice(0, 2).map(({ closed }) => closed)).toEqual([true, true]);
});

test('when the service is killed, a plugin sees the end of its input and leaves', async () => {
  const gatehouse = await startGatehouse();
  const { hold, sockets } = await lifeline();
  await gatehouse.client.pin({ source: writeCustomPlugin(`${hold}.unref();`) });
  await expect.poll(() => sockets).toHaveLength(1);
  await gatehouse.kill('SIGKILL');
  await expect.poll(() => sockets[0].closed).toBe(true);
});
