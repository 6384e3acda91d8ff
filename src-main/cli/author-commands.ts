import { join, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { printable } from '../contract/printable.ts';
import type { ConformanceReport } from '../operations/conformance/report.ts';
import { LANGUAGES, newPlugin, type Language } from '../operations/new-plugin.ts';
import { JSON_FLAG } from './arguments.ts';
import { EXIT } from './exit-codes.ts';
import { plural, report, type JsonOption } from './output.ts';
import { exitOnSignals, readSettings, SETTINGS_FLAG, SOURCE_ARGUMENT, sourceOf } from './plugin-arguments.ts';

const MARKS = { pass: 'ok  ', warn: 'warn', fail: 'FAIL' };

/** The `plugin` commands for those who write one. Neither needs a running service. */
export function addAuthorCommands(plugin: Command): void {
  plugin
    .command('new')
    .description('write a working plugin to start from')
    .argument('<folder>', 'a new or empty folder, which also names the plugin')
    .addOption(new Option('--language <name>', 'what to write it in').choices(LANGUAGES).default('typescript'))
    .option(...JSON_FLAG)
    .action(create);
  plugin
    .command('test')
    .description('test that a plugin keeps to the protocol, and to its samples.jsonl')
    .argument(...SOURCE_ARGUMENT)
    .option(...SETTINGS_FLAG)
    .option(...JSON_FLAG)
    .action(test);
}

function create(typed: string, options: JsonOption & { language: Language }): void {
  const shown = /^[\w./-]+$/.test(typed) ? typed : `"${typed}"`;
  report(options, newPlugin(resolve(typed), options.language), ({ name, main }) =>
    [
      `Wrote the plugin ${name}. Its rule is in ${join(typed, main)}. Next:`,
      `  gatehouse plugin test ${shown}`,
      `  gatehouse plugin pin ${shown}`,
    ].join('\n'),
  );
}

async function test(typed: string, options: JsonOption & { settings?: string }): Promise<void> {
  exitOnSignals();
  const { testPlugin } = await import('../operations/conformance/conformance.ts');
  const outcome = await testPlugin(sourceOf(typed), readSettings(options.settings) ?? {});
  report(options, outcome, describeOutcome);
  if (!outcome.passed) process.exitCode = EXIT.failed;
}

function describeOutcome({ plugin, passed, cutShort, checks, stderr }: ConformanceReport): string {
  const lines = checks.flatMap(({ title, status, problems }) => [
    `${MARKS[status]}  ${title}`,
    ...problems.flatMap(({ seen, fix }) => [`      Seen: ${seen}`, `      Fix:  ${fix}`]),
  ]);
  const count = (wanted: string): number => checks.filter(({ status }) => status === wanted).length;
  const summary = passed
    ? `${plugin} passes${count('warn') > 0 ? `, with ${plural(count('warn'), 'warning')}` : ''}.`
    : `${plugin} fails ${plural(count('fail'), 'check')}.${cutShort ? ' The rest were not run.' : ''}`;
  const log =
    passed || stderr.length === 0 ? [] : ['', 'The end of its stderr:', ...stderr.map((line) => `  | ${line}`)];
  return [...lines, ...log, '', summary].map(printable).join('\n');
}
