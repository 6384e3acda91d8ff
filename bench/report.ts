import { availableParallelism, cpus, loadavg } from 'node:os';

/** Figures by contestant and column. One that does not apply is `NaN`. */
export interface Report {
  title: string;
  rows: Record<string, Record<string, number>>;
}

export function sayMachine(): void {
  console.error(
    `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]}, Node ${process.versions.node}`,
  );
}

export function asMarkdown({ title, rows }: Report): string {
  const header = ['', ...Object.keys(Object.values(rows)[0] ?? {})];
  const shown = (figure: number): string => (Number.isNaN(figure) ? '' : figure.toFixed(figure < 20 ? 2 : 0));
  const cells = Object.entries(rows).map(([name, figures]) => [name, ...Object.values(figures).map(shown)]);
  return ['', title, '', table(header, cells)].join('\n');
}

export function table(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}

/** By nearest rank. */
export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

export function megabytes(bytes = NaN): number {
  return bytes / 1e6;
}
