import { randomUUID } from 'node:crypto';
import { createWriteStream, lstatSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Option, type Command } from 'commander';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';
import { EXPORT_FORMATS, EXTENSIONS, findingsWarning, type ExportFormat } from '../contract/export.ts';
import { writeTerm } from '../contract/filter.ts';
import { printable } from '../contract/printable.ts';
import { filterOf, JSON_FLAG } from './arguments.ts';
import { connect } from './connect.ts';
import { byteSize, note, plural, report, type JsonOption } from './output.ts';

interface ExportOptions extends JsonOption {
  session?: string;
  format?: ExportFormat;
  output?: string;
  force?: boolean;
}

export function addExportCommand(program: Command): void {
  program
    .command('export')
    .description('write a session, or what a filter matches, as a signed bundle, a web page, HAR or JSON Lines')
    .argument('[filter...]', 'as for `log`, such as: session:ID')
    .option('--session <id>', 'the same as the filter session:ID')
    .addOption(
      new Option('--format <format>', "by default as the file's name ends, else bundle").choices(EXPORT_FORMATS),
    )
    .option('--output <file>', 'the file or the folder to write to, or "-" for stdout')
    .option('--force', 'replace the file if it exists')
    .option(...JSON_FLAG)
    // A term that is negated looks like an option.
    .allowUnknownOption()
    .action(exportTo);
}

async function exportTo(terms: string[], options: ExportOptions, command: Command): Promise<void> {
  const { session, output = '.', force = false } = options;
  if (terms.includes('-o')) command.error("error: unknown option '-o'. Use --output");
  if (output === '-' && options.json) command.error('error: --json and --output - would both write to stdout');
  const filter = filterOf(session === undefined ? terms : [writeTerm('session', session), ...terms], command);
  const format =
    options.format ?? EXPORT_FORMATS.find((each) => EXTENSIONS[each] === extname(output).toLowerCase()) ?? 'bundle';
  const { prove } = connect();
  const preview = await prove.previewExport(filter);
  const warning = findingsWarning(preview);
  if (warning !== undefined) note(printable(`Warning: ${warning}`));

  const download = async (): Promise<AsyncIterable<Uint8Array>> =>
    (await prove.export({ filter, format })).body as AsyncIterable<Uint8Array>;
  if (output === '-') return pipeline(await download(), process.stdout);
  const isFolder = statSync(output, { throwIfNoEntry: false })?.isDirectory();
  const file = resolve(isFolder ? join(output, preview.name + EXTENSIONS[format]) : output);
  await save(download, file, force);

  const { size: bytes } = statSync(file);
  const what = `${plural(preview.exchanges, 'exchange')} of ${plural(preview.sessions, 'session')}`;
  const signed = format === 'bundle' ? `\nSigned with the key ${preview.signer}.` : '';
  report(options, { file, format, bytes, ...preview }, () => `Wrote ${what} to ${file} (${byteSize(bytes)}).${signed}`);
}

/** The file appears whole or not at all, and only its owner can read it. */
async function save(download: () => Promise<AsyncIterable<Uint8Array>>, file: string, force: boolean): Promise<void> {
  const checkFree = (): void => {
    const existing = lstatSync(file, { throwIfNoEntry: false });
    if (!existing || (force && existing.isFile())) return;
    const fix = existing.isFile() ? 'Add --force to replace it' : 'It is no plain file; use "-" for stdout';
    throw new GatehouseError('conflict', `${file} exists. ${fix}, or choose another name with --output.`);
  };
  checkFree();
  const draft = join(dirname(file), `.gatehouse-${randomUUID()}.part`);
  const discard = (): void => rmSync(draft, { force: true });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) {
    process.once(signal, () => {
      discard();
      process.kill(process.pid, signal);
    });
  }
  try {
    await pipeline(await download(), createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }));
    checkFree();
    renameSync(draft, file);
  } catch (error) {
    if (error instanceof GatehouseError) throw error;
    const cause = systemCodeOf(error) === 'ENOENT' ? 'its folder does not exist' : messageOf(error).split(',')[0];
    const why = error instanceof TypeError ? 'the export broke off. Try again' : cause;
    throw new GatehouseError('unavailable', `Cannot write ${file}: ${why}.`);
  } finally {
    discard();
  }
}
