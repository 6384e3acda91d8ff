import type { Command } from 'commander';
import { printable } from '../contract/printable.ts';
import { FATE_LABELS, type TraceReport, type Trail } from '../contract/trace.ts';
import * as words from '../contract/trace-words.ts';
import { JSON_FLAG } from './arguments.ts';
import { connect } from './connect.ts';
import { localTime } from './exchange-text.ts';
import { note, plural, report, table, withProgressLine, type JsonOption } from './output.ts';
import { readStdin } from './prompts.ts';

export function addTraceCommand(program: Command): void {
  program
    .command('trace')
    .description('tell whether a text ever left this machine: when, to whom, and what read it')
    .argument('<text>', 'any substring; "-" reads it from stdin, which keeps it out of your shell history')
    .option(...JSON_FLAG)
    // A private key starts like an option, and the error for an unknown one would print it.
    .allowUnknownOption()
    .action(trace);
}

async function trace(given: string, options: JsonOption): Promise<void> {
  const { prove } = connect();
  if (given === '-' && process.stdin.isTTY) note('Paste the text, then press Enter and Ctrl-D.');
  const text = given === '-' ? await readStdin() : given;
  const found = await withProgressLine((show) =>
    prove.trace(text, {
      onProgress: ({ through, done, total }) => show(`Searching ${through}: ${Math.floor((100 * done) / total)}%`),
    }),
  );
  report(options, found, describeTrace);
}

function describeTrace(trace: TraceReport): string {
  const { title, detail } = words.answerInWords(trace);
  const { exchanges, since } = trace.searched;
  const searched = `Searched ${plural(exchanges, 'exchange')}${since === null ? '' : ` since ${localTime(since)}`}.`;
  const unsearched = [...trace.blindSpots.map(({ what }) => what), words.BEYOND_THE_RECORD];
  return [
    printable(`${title}. ${detail}`),
    ...trace.trails.map(describeTrail),
    [`${searched} Not searched:`, ...unsearched.map((what) => `  ${printable(what)}.`)].join('\n'),
  ].join('\n\n');
}

function describeTrail(trail: Trail): string {
  const { first, last, count, fate } = trail;
  const rows = [
    ['  First', `${localTime(first.at)}, exchange ${first.id}`],
    ['  In', words.placeInWords(first)],
    first.call !== null && [`  ${words.callLabel(first)}`, first.call],
    first.session !== null && ['  Session', [first.session, first.repo].filter(Boolean).join(', ')],
    count > 1 && ['  Last', `${localTime(last.at)}, exchange ${last.id}`],
  ];
  const heading = `${words.wayInWords(trail)}: ${FATE_LABELS[fate]}, ${words.timesInWords(trail)}`;
  return `${printable(heading)}\n${table(rows.filter((row) => row !== false))}`;
}
