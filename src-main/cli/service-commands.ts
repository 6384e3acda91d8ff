import { setTimeout } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import { windowUrl } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import { findEndpoints } from '../home/discovery.ts';
import { DEFAULT_PORT } from '../home/install.ts';
import { currentHome } from '../home/paths.ts';
import { JSON_FLAG, portArgument } from './arguments.ts';
import { describeStuck } from './asking-text.ts';
import { ensureService } from './autostart.ts';
import { openInBrowser } from './browser.ts';
import { clientFor, connect } from './connect.ts';
import { print, report, type JsonOption } from './output.ts';
import { describeStatus } from './status-text.ts';

const STOP_PATIENCE_MS = 15_000;

interface ServeOptions extends JsonOption {
  port: number;
  controlPort: number;
}

export function addServiceCommands(program: Command): void {
  program
    .command('serve')
    .description('run the service without the desktop app')
    .addOption(portOption())
    .option('--control-port <n>', "the control API's port; 0 picks a free one", portArgument, 0)
    .option('--json', 'when ready, print the two URLs and the token as one line')
    .action(serve);
  program
    .command('status')
    .description('show what is enforced, and whether all is well')
    .option(...JSON_FLAG)
    .action(showStatus);
  program.command('open').description('show the window, or the same page in a browser').action(open);
  program.command('stop').description('end the service, or quit the app').action(stop);
}

function portOption(): Option {
  const option = new Option('--port <n>', "the proxy's port; 0 picks a free one")
    .default(DEFAULT_PORT)
    .argParser(portArgument);
  // An empty variable is none, as for the app.
  return process.env['GATEHOUSE_PORT'] === '' ? option : option.env('GATEHOUSE_PORT');
}

async function serve(options: ServeOptions): Promise<void> {
  const { startService } = await import('../service.ts');
  const service = await startService({ home: currentHome(), port: options.port, controlPort: options.controlPort });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void service.stop());
  report(options, service.endpoints, (endpoints) =>
    [
      'Gatehouse is running headless.',
      `  Window  ${windowUrl(endpoints)}`,
      `  Proxy   ${endpoints.proxy}/<agent>/<provider>`,
      '  Try     gatehouse run -- claude',
    ].join('\n'),
  );
  await service.stopped;
}

async function showStatus(options: JsonOption): Promise<void> {
  const client = connect();
  report(options, await client.status(), describeStatus);
  // A record that cannot be read is said in the status.
  if (!options.json)
    for (const stuck of await client.asking.stuck().catch(() => [])) print(`\n${describeStuck(stuck)}`);
}

async function open(): Promise<void> {
  const endpoints = await ensureService();
  const client = clientFor(endpoints);
  if ((await client.status()).shell === 'desktop') return client.showWindow();
  print(windowUrl(endpoints));
  await openInBrowser(endpoints);
}

async function stop(): Promise<void> {
  print((await stopService()) ? 'Gatehouse has stopped.' : 'Gatehouse is not running.');
}

/** Resolves when the service has gone, to whether there was one. */
export async function stopService(): Promise<boolean> {
  const home = currentHome();
  const endpoints = findEndpoints(home);
  if (!endpoints) return false;
  await clientFor(endpoints).stop();
  for (const deadline = Date.now() + STOP_PATIENCE_MS; findEndpoints(home)?.token === endpoints.token;) {
    if (Date.now() > deadline)
      throw new GatehouseError('unavailable', `Gatehouse has not stopped. Its process id is ${endpoints.pid}.`);
    await setTimeout(20);
  }
  return true;
}
