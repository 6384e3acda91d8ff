import { Command, CommanderError } from 'commander';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';
import { PASSPHRASE_VARIABLE } from '../home/environment.ts';
import { VERSION } from '../home/install.ts';
import { notRunning } from './connect.ts';
import { EXIT } from './exit-codes.ts';
import { note } from './output.ts';

export function newProgram(): Command {
  return new Command('gatehouse')
    .description('Record what coding agents send and receive, and let your own plugins stop it.')
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for usage)')
    .exitOverride();
}

export function runProgram(program: Command): void {
  // A reader that has had enough, such as `head`, is no failure. A service whose terminal has gone carries on.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      if (program.args[0] !== 'serve') process.exit(systemCodeOf(error) === 'EPIPE' ? 0 : EXIT.failed);
    });
  }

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
