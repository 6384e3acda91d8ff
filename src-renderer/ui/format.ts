import type { ExchangeSummary, Item, Usage } from '../../src-main/contract/exchange.ts';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium', hourCycle: 'h23' });
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const dayAndClock = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' });

/** The time for today, else the day. */
export function formatWhen(iso: string): string {
  const date = new Date(iso);
  return (date.toDateString() === new Date().toDateString() ? clock : day).format(date);
}

export function formatDateTime(iso: string): string {
  return dayAndClock.format(new Date(iso));
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${(ms / 60_000).toFixed(1)} min`;
}

/** All that the model read, cached or not, and what it wrote. */
export function formatTokens({ input, cacheRead, cacheWrite, output }: Usage): string {
  return `${compact.format(input + cacheRead + cacheWrite)} → ${compact.format(output)}`;
}

export function formatUsage({ input, cacheRead, cacheWrite, output }: Usage): string {
  return Object.entries({ in: input, 'cache read': cacheRead, 'cache write': cacheWrite, out: output })
    .map(([name, tokens]) => `${tokens.toLocaleString()} ${name}`)
    .join(' · ');
}

export function shortDigest(digest: string): string {
  return digest.replace('sha256:', '').slice(0, 12);
}

export { KIND_LABELS } from '../../src-main/contract/item-labels.ts';

export function formatPlace({ repo, branch }: Pick<ExchangeSummary, 'repo' | 'branch'>): string | null {
  return [repo, branch].filter(Boolean).join(' · ') || null;
}

/** A tool's name, or a file's path with the commit that brings it. */
export function formatSource({ name, path, commit }: Item): string {
  return [name ?? path, commit?.slice(0, 12)].filter(Boolean).join(' in ');
}

/** A reply's words without the marks of Markdown's code and bold. A call or a prompt stays as it is. */
export function formatHeadline({ headline, gate, tools, outcome }: ExchangeSummary): string {
  const isReply = gate === 'model' && outcome === 'forwarded' && tools.length === 0;
  return isReply ? headline.replace(/`([^`]+)`|(?<!\S)\*\*(\p{L}[^*`]*)\*\*/gu, '$1$2') : headline;
}
