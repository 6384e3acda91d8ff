import { Option, type Command } from 'commander';
import type { ExchangeQuery, Verification } from '../contract/api.ts';
import type { Client } from '../contract/client.ts';
import type { ExchangeSummary, Side } from '../contract/exchange.ts';
import { currentHome } from '../home/paths.ts';
import { countArgument, filterOf, JSON_FLAG } from './arguments.ts';
import { connect } from './connect.ts';
import { describeDetail, describeSummary } from './exchange-text.ts';
import { describeMarks } from './figures-text.ts';
import { note, plural, print, report, withProgressLine, type JsonOption } from './output.ts';

const PAGE = 1000;

interface LogOptions extends JsonOption {
  follow?: boolean;
  last?: number;
}

export function addRecordCommands(program: Command): void {
  program
    .command('log')
    .description('list exchanges, oldest first')
    .argument('[filter...]', `such as: agent:claude verdict:block since:2h '"a phrase"' -tool:Read`)
    .option('--follow', 'go on, and print each exchange when it is over')
    .option('--last <n>', 'only the newest n', countArgument)
    .option('--json', 'print one JSON object a line')
    // A term that is negated looks like an option.
    .allowUnknownOption()
    .action(log);
  program
    .command('show')
    .description('show one exchange')
    .argument('<id>')
    .addOption(
      new Option('--raw <side>', 'write its body, byte for byte').choices(['request', 'response']).conflicts('json'),
    )
    .option('--remains', 'with --raw: what is left of a body from which an item was erased')
    .option(...JSON_FLAG)
    .action(show);
  program
    .command('verify')
    .description('check a bundle, or else the record, the acts and the pins; needs no running service')
    .argument('[bundle]', 'a file from `gatehouse export`, or "-" for stdin')
    .option('--signer <fingerprint>', 'fail unless this key signed the bundle')
    .option(...JSON_FLAG)
    .action(verify);
  program
    .command('fingerprint')
    .description('print the fingerprint of the key that signs your record and your bundles')
    .option(...JSON_FLAG)
    .action(showFingerprint);
}

async function log(terms: string[], options: LogOptions, command: Command): Promise<void> {
  const filter = filterOf(terms, command);
  const client = connect();
  const printOne = (exchange: ExchangeSummary): void => report(options, exchange, describeSummary);
  if (options.follow) return follow(client, filter, options.last, printOne);

  let count = 0;
  for await (const exchange of recorded(client, filter, options.last)) {
    printOne(exchange);
    count++;
  }
  if (count === 0 && !options.json)
    note(filter === '' ? 'Nothing is recorded yet. Try `gatehouse run -- claude`.' : 'No exchange matches.');
}

async function* recorded(client: Client, filter: string, last: number | undefined): AsyncGenerator<ExchangeSummary> {
  if (last === undefined) yield* paged(client, { filter, after: 0 }, Infinity);
  else yield* (await Array.fromAsync(paged(client, { filter }, last))).toReversed();
}

/** Oldest first if the query has `after`, else newest first. */
async function* paged(client: Client, query: ExchangeQuery, most: number): AsyncGenerator<ExchangeSummary> {
  const cursor = query.after === undefined ? 'before' : 'after';
  for (let left = most, next = query; left > 0; left -= PAGE) {
    const page = await client.exchanges({ ...next, limit: Math.min(left, PAGE) });
    yield* page;
    if (page.length < PAGE) return;
    next = { ...query, [cursor]: page.at(-1)?.seq };
  }
}

/** The stream is opened before the record is read, so that nothing falls between the two. */
async function follow(
  client: Client,
  filter: string,
  last: number | undefined,
  printOne: (exchange: ExchangeSummary) => void,
): Promise<void> {
  const isOver = ({ outcome, awaiting }: ExchangeSummary): boolean => outcome !== 'pending' && awaiting.length === 0;
  const fromRecord = new Set<string>();
  const catchUp = async (): Promise<void> => {
    for await (const exchange of recorded(client, filter, last)) {
      if (!isOver(exchange)) continue;
      fromRecord.add(exchange.id);
      printOne(exchange);
    }
  };
  // The stream also ends the story of an exchange that matched only while it was under way.
  const matches = async ({ seq }: ExchangeSummary): Promise<boolean> =>
    filter === '' || (await client.exchanges({ filter, after: seq - 1, before: seq + 1 })).length > 0;
  const failure = new AbortController();
  let printing: Promise<void> | undefined;
  await client.follow(
    (event) => {
      printing = (printing ?? catchUp()).then(async () => {
        if (event.type !== 'exchange' || !isOver(event.exchange) || fromRecord.has(event.exchange.id)) return;
        if (await matches(event.exchange)) printOne(event.exchange);
      });
      printing.catch((error: unknown) => failure.abort(error));
    },
    failure.signal,
    filter,
  );
  await printing;
}

async function show(
  id: string,
  options: JsonOption & { raw?: Side; remains?: boolean },
  command: Command,
): Promise<void> {
  if (!options.raw) {
    if (options.remains) command.error('error: --remains needs --raw');
    const exchange = await connect().exchange(id);
    report(options, exchange, describeDetail);
    if (options.json || !exchange.verdicts.some(({ violations }) => violations)) return;
    const marked = (await connect().figures.violations(id)).filter(({ falsePositive }) => falsePositive);
    if (marked.length > 0) print(`\n${describeMarks('Marked as false positives', marked)}`);
    return;
  }
  const body = Buffer.from(await (options.remains ? connect().erasing.remains : connect().body)(id, options.raw));
  // Exact bytes are for files and pipes. A terminal would act on the escapes in them.
  if (process.stdout.isTTY) print(body.toString());
  else process.stdout.write(body);
}

async function showFingerprint(options: JsonOption): Promise<void> {
  const { fingerprint, publicKey } = (await import('../export/signer.ts')).signerOf(currentHome());
  report(options, { fingerprint, publicKey }, () => fingerprint);
}

async function verify(
  bundle: string | undefined,
  options: JsonOption & { signer?: string },
  command: Command,
): Promise<void> {
  if (bundle !== undefined) return (await import('./verify-bundle.ts')).verifyFile(bundle, options);
  if (options.signer !== undefined) command.error('error: --signer needs a bundle');
  const { verifyHome } = await import('../operations/verify.ts');
  const verification = await withProgressLine((show) =>
    verifyHome(currentHome(), (share) => show(`Verifying: ${Math.floor(100 * share)}%`)),
  );
  report(options, verification, describeVerification);
  if (!verification.ok) process.exitCode = 1;
}

function describeVerification({ ok, entries, acts, pins, problems, gaps }: Verification): string {
  const counts = `${plural(entries, 'record entry', 'record entries')}, ${plural(acts, 'act')} and ${plural(pins, 'pin')}`;
  return [ok ? `Verified ${counts}.` : 'Verification failed.', ...problems, ...gaps.map((gap) => `Gap: ${gap}.`)].join(
    '\n  ',
  );
}
