import type { Command } from 'commander';
import type { TelemetryStatus } from '../contract/telemetry.ts';
import { JSON_FLAG } from './arguments.ts';
import { connect } from './connect.ts';
import { localTime } from './exchange-text.ts';
import { plural, report, table, type JsonOption } from './output.ts';

export function addTelemetryCommand(program: Command): void {
  program
    .command('telemetry')
    .description('show how the export to an OpenTelemetry collector is doing')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) => report(options, await connect().telemetry.status(), describeExport));
}

function describeExport(status: TelemetryStatus): string {
  const { endpoint, content, headerNames, instance, sent, queued, dropped, lastSuccess, problem } = status;
  if (endpoint === null) return 'The export is off. Turn it on with `gatehouse config set telemetry.endpoint URL`.';
  return table([
    ['Collector', endpoint],
    ['Content', content ? 'headlines, reasons and folder names are sent' : 'none is sent'],
    ['Headers', headerNames.join(', ') || 'none'],
    ['Instance', instance],
    ['Sent', `${plural(sent, 'exchange')}; ${queued} waiting, ${dropped} dropped`],
    ['Last success', lastSuccess === null ? 'none yet' : localTime(lastSuccess)],
    ...(problem === null ? [] : [['Problem', problem]]),
  ]);
}
