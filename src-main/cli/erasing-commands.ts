import { Option, type Command } from 'commander';
import { describeForgotten, describeTarget } from '../contract/erasing.ts';
import type { ForgetPreview, ForgetTarget, Storage } from '../contract/erasing.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Side } from '../contract/exchange.ts';
import { NO_SESSION } from '../contract/filter.ts';
import { printable } from '../contract/printable.ts';
import { describeRetention } from '../contract/retention.ts';
import { JSON_FLAG, nameArgument } from './arguments.ts';
import { connect } from './connect.ts';
import { localTime } from './exchange-text.ts';
import { byteSize, note, plural, report, table, withProgressLine, type JsonOption } from './output.ts';
import { confirm } from './prompts.ts';

interface ForgetOptions extends JsonOption {
  item?: string;
  side?: Side;
  agent?: string;
  preview?: boolean;
  yes?: boolean;
}

export function addErasingCommands(program: Command): void {
  program
    .command('forget')
    .description('erase a session from the record, or one item wherever it is')
    .argument('<id>', `a session, or with --item an exchange; "${NO_SESSION}" with --agent for what is in no session`)
    .option('--item <id>', 'the item, as `gatehouse show` numbers it')
    .addOption(new Option('--side <side>', "the item's side (default: request)").choices(['request', 'response']))
    .addOption(
      new Option('--agent <name>', 'whose traffic outside any session').argParser(nameArgument).conflicts('item'),
    )
    .addOption(new Option('--preview', 'only say what would be erased').conflicts('yes'))
    .option('--yes', 'do not ask')
    .option(...JSON_FLAG)
    .action(forget);
  program
    .command('storage')
    .description('show disk use, retention and what was erased')
    .option(...JSON_FLAG)
    .action(async (options: JsonOption) => report(options, await connect().erasing.storage(), describeStorage));
}

async function forget(id: string, options: ForgetOptions, command: Command): Promise<void> {
  const { item, side, agent } = options;
  if (side !== undefined && item === undefined) command.error('error: --side needs --item');
  if (item === undefined && (id === NO_SESSION) !== (agent !== undefined))
    command.error(`error: "${NO_SESSION}" and --agent go together`);
  const session = id === NO_SESSION ? null : id;
  let target: ForgetTarget = item === undefined ? { session, agent } : { exchange: id, side: side ?? 'request', item };

  const { erasing } = connect();
  const look = (): Promise<ForgetPreview> =>
    withProgressLine((show) => {
      show('Reading the record… ');
      return erasing.preview(target);
    });
  if (options.preview) return report(options, await look(), describePreview);
  if (!options.yes) {
    const preview = await look();
    note(describePreview(preview));
    if (!process.stdin.isTTY) throw new GatehouseError('invalid', 'Nothing was erased. Add --yes to confirm.');
    if (!(await confirm('Erase it?'))) throw new GatehouseError('not_approved', 'Nothing was erased.');
    target = preview.target;
  }
  report(options, await erasing.forget(target), describeForgotten);
}

function describePreview({ target, kind, excerpt, effects }: ForgetPreview): string {
  const shown = [kind, excerpt.replace(/\s+/g, ' ')].filter(Boolean).join(': ');
  return [`Forget ${describeTarget(target)}`, shown, ...effects].filter(Boolean).map(printable).join('\n  ');
}

function describeStorage({ bytes, exchanges, oldest, retention, unfinished, problem, tombstones }: Storage): string {
  const since = oldest === null ? '' : ` since ${localTime(oldest)}`;
  const facts = [
    ['Record', `${byteSize(bytes.record)}, ${plural(exchanges, 'exchange')}${since}`],
    ['Search index', byteSize(bytes.search)],
    ['Plugins and policy', byteSize(bytes.other)],
    ['Retention', describeRetention(retention)],
    ...(unfinished ? [['Erasing', 'Not finished: the bytes may still be in the files.']] : []),
    ...(problem === null ? [] : [['Problem', problem]]),
  ];
  const erased = tombstones.map(({ seq, at, why, what, exchanges: count }) => [
    `  ${seq}`,
    localTime(at),
    why,
    plural(count, 'exchange'),
    what,
  ]);
  return table(facts) + (erased.length > 0 ? `\n\nErased\n${table(erased)}` : '');
}
