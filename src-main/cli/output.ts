/** Everything that the CLI prints goes through here, because much of it is recorded text that a terminal must not act on. */

import { printable, printableLines } from '../contract/printable.ts';

export { byteSize, plural } from '../contract/amounts.ts';

export interface JsonOption {
  json?: boolean;
}

export function print(text: string): void {
  process.stdout.write(`${printableLines(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printable(JSON.stringify(value))}\n`);
}

/** For what is not the command's result. */
export function note(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`);
}

export function report<Value>({ json }: JsonOption, value: Value, inWords: (value: Value) => string): void {
  if (json) printJson(value);
  else print(inWords(value));
}

/** Aligned columns, one line to a row. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** In a terminal, `show` keeps one line up to date, which is gone when the work is. */
export async function withProgressLine<Result>(
  work: (show: (line: string) => void) => Promise<Result>,
): Promise<Result> {
  const show = (line: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\u001b[K${line}`);
  };
  return work(show).finally(() => show(''));
}
