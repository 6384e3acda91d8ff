import { MITMPROXY } from './mitmproxy.ts';

/** What was measured of one contestant. */
export interface Run {
  name: string;
  times: number[];
  /** On disk right after the last turn, and after shutting down. */
  bytesRunning: number;
  bytesStopped: number;
}

export interface Result {
  workload: string;
  turns: number;
  bytesSent: number;
  directMedianMs: number;
  contestants: (Omit<Run, 'times'> & { addedMedianMs: number; addedP95Ms: number; ofMitmproxy: number | null })[];
}

/** The first run is the direct one, which each turn of the others is compared with. */
export function summarise(workload: string, bytesSent: number, [direct, ...proxies]: Run[]): Result {
  const baseline = direct?.times ?? [];
  const rows = proxies.map(({ times, ...run }) => {
    const added = times.map((ms, turn) => ms - (baseline[turn] ?? NaN));
    return { ...run, addedMedianMs: percentile(added, 50), addedP95Ms: percentile(added, 95) };
  });
  const peer = rows.find(({ name }) => name === MITMPROXY);
  return {
    workload,
    turns: baseline.length,
    bytesSent,
    directMedianMs: percentile(baseline, 50),
    contestants: rows.map((row) => ({ ...row, ofMitmproxy: peer ? row.addedMedianMs / peer.addedMedianMs : null })),
  };
}

export function asMarkdown({ workload, turns, bytesSent, directMedianMs, contestants }: Result): string {
  const header = [
    '',
    'Added median',
    'Added p95',
    'Median / mitmproxy',
    'On disk, running',
    'On disk, stopped',
    'Sent / stopped',
  ];
  const rows = contestants.map((row) => [
    row.name,
    ms(row.addedMedianMs),
    ms(row.addedP95Ms),
    row.ofMitmproxy?.toFixed(2) ?? '',
    megabytes(row.bytesRunning),
    megabytes(row.bytesStopped),
    (bytesSent / row.bytesStopped).toFixed(1),
  ]);
  const title = `${workload}: ${turns} turns, ${megabytes(bytesSent)} of requests, direct median ${ms(directMedianMs)}`;
  return ['', title, '', table(header, rows)].join('\n');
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

function ms(value: number): string {
  return `${value.toFixed(2)} ms`;
}

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(2)} MB`;
}
