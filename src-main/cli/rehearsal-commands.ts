import { Option, type Command } from 'commander';
import type { ArmRequest } from '../contract/api.ts';
import type { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { BacktestRequest, LiveForecast, Progress } from '../contract/rehearsal.ts';
import { filterOf, JSON_FLAG, nameArgument } from './arguments.ts';
import { connect } from './connect.ts';
import { EXIT } from './exit-codes.ts';
import { report, withProgressLine, type JsonOption } from './output.ts';
import { exitOnSignals, readSettings, SETTINGS_FLAG } from './plugin-arguments.ts';
import { describeBacktest, describeProtection } from './rehearsal-text.ts';

interface BacktestOptions extends JsonOption {
  plugin?: string;
  settings?: string;
  guardrails?: string[];
  against?: string;
  againstSettings?: string;
  againstGuardrails?: string[];
  all?: boolean;
}

const listOption = (flag: string, about: string): Option =>
  new Option(`${flag} <ids>`, about).argParser((typed) => typed.split(/[\s,]+/).filter(Boolean));

export function addRehearsalCommands(program: Command): void {
  program
    .command('backtest')
    .description('replay the record through a plugin, and show what it would have stopped')
    .argument('[filter...]', 'as for `log`; by default, the whole record')
    .option('--plugin <name>', 'a pinned alias or a bundled plugin; by default, all that are pinned', nameArgument)
    .option(...SETTINGS_FLAG)
    .addOption(listOption('--guardrails', 'use these for every agent, separated by commas'))
    .option('--against <name>', 'compare with this plugin', nameArgument)
    .option('--against-settings <file>', 'compare with these settings')
    .addOption(listOption('--against-guardrails', 'compare with these guardrails'))
    .option('--all', 'list every row, however many')
    .option(...JSON_FLAG)
    .allowUnknownOption()
    .action(runBacktest);

  program
    .command('test-protection')
    .description('send harmless samples through the proxy to a built-in mock, and show each armed stage stopping them')
    .option('--agent <name>', "use this agent's guardrails in place of the default set", nameArgument)
    .option(...JSON_FLAG)
    .action(async (options: JsonOption & { agent?: string }) => {
      const test = await connect().rehearsal.testProtection(options.agent);
      report(options, test, describeProtection);
      if (!test.ok) process.exitCode = EXIT.failed;
    });
}

async function runBacktest(words: string[], options: BacktestOptions, command: Command): Promise<void> {
  const { plugin, guardrails, against, againstSettings, againstGuardrails } = options;
  const request: BacktestRequest = {
    filter: filterOf(words, command),
    plugin,
    guardrails,
    settings: readSettings(options.settings),
  };
  if (against ?? againstSettings ?? againstGuardrails)
    request.against = {
      plugin: against ?? plugin,
      settings: readSettings(againstSettings),
      guardrails: againstGuardrails,
    };
  // The service cancels a backtest whose client has gone.
  exitOnSignals();
  const result = await withProgress((onProgress) => connect().rehearsal.backtest(request, { onProgress }));
  report(options, result, () => describeBacktest(result, options.all ? Infinity : undefined));
}

/** Waits for what `arm` would record. */
export function awaitForecast(client: Client, request: ArmRequest): Promise<LiveForecast> {
  return withProgress(async (onProgress) => {
    for (;;) {
      const forecast = await client.rehearsal.forecast(request);
      if (forecast.problem !== null) throw new GatehouseError('unavailable', forecast.problem);
      if (!forecast.progress) return forecast;
      onProgress(forecast.progress);
    }
  });
}

function withProgress<Result>(work: (onProgress: (progress: Progress) => void) => Promise<Result>): Promise<Result> {
  return withProgressLine((show) =>
    work(({ done, total }) =>
      show(`Replayed ${done.toLocaleString('en')} of ${total.toLocaleString('en')}. Ctrl-C cancels. `),
    ),
  );
}
