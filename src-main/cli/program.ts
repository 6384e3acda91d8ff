import { Command, CommanderError } from 'commander';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';
import { PASSPHRASE_VARIABLE } from '../home/environment.ts';
import { VERSION } from '../home/install.ts';
import { notRunning } from './connect.ts';
import { EXIT } from './exit-codes.ts';
import { note } from './output.ts';

/** These end once their reader, such as `head`, has had enough. Any other finishes its work, and its exit code counts. */
const ONLY_PRINTING = ['log', 'audit', 'questions', 'check', 'export'];

export function newProgram(): Command {
  return new Command('gatehouse')
    .description('Record what coding agents send and receive, and let your own plugins stop it.')
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
}

export function runProgram(program: Command): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error) => {
    const [command = ''] = program.args;
    // A service whose terminal has gone carries on.
    if (command === 'serve') return;
    if (systemCodeOf(error) !== 'EPIPE') process.exit(EXIT.failed);
    if (ONLY_PRINTING.includes(command)) process.exit(0);
  });

  // Left to itself, commander takes Electron's runtime for a packaged app, and the script for a command.
  program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
      return;
    }
    note(`gatehouse: ${explain(error)}`);
    process.exitCode = EXIT.failed;
  });
}

function explain(error: unknown): string {
  if (error instanceof GatehouseError && error.code === 'passphrase_required') {
    return `${error.message} Run this in a terminal, or set ${PASSPHRASE_VARIABLE}.`;
  }
  // `fetch` keeps the socket's error as the cause.
  const socketError = error instanceof TypeError ? systemCodeOf(error.cause) : undefined;
  if (socketError === 'ECONNREFUSED') return notRunning().message;
  return socketError === undefined ? messageOf(error) : 'The connection to Gatehouse was lost. It may have stopped.';
}
