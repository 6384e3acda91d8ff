/** Reads the rate-limit headers of Anthropic (keys and subscriptions), OpenAI and Codex into one shape. */

import type { HeaderPairs } from '../contract/exchange.ts';
import type { RateLimit } from '../contract/insight.ts';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const MOST_LIMITS = 12;

/** `at` is when the reply came, from which some resets are counted. */
export function rateLimitsIn(headers: HeaderPairs, at: number): RateLimit[] {
  const values = new Map(headers.map(([name, value]) => [name.toLowerCase(), value.trim()]));
  const number = (name: string): number => (values.get(name) ? Number(values.get(name)) : NaN);
  const limit = (name: string, used: number, resetsAt: number, remaining: number | null = null): RateLimit[] => {
    if (!Number.isFinite(used)) return [];
    const shown = name.replaceAll(/[-_]+/g, ' ').trim();
    return [{ name: shown, used: Math.min(1, Math.max(0, used)), remaining, resetsAt: new Date(resetsAt).toJSON() }];
  };
  const counted = (name: string, left: number, of: number, resetsAt: number): RateLimit[] =>
    Number.isFinite(of) ? limit(name, 1 - left / of, resetsAt, left) : [];

  const read = (header: string): RateLimit[] => {
    let [, stem, name] = /^(anthropic-ratelimit-unified-(.+))-utilization$/.exec(header) ?? [];
    if (name) return limit(`${name} window`, number(header), number(`${stem}-reset`) * 1000);

    [, stem, name] = /^(anthropic-ratelimit-(.+))-remaining$/.exec(header) ?? [];
    if (name)
      return counted(name, number(header), number(`${stem}-limit`), Date.parse(values.get(`${stem}-reset`) ?? ''));

    [, name] = /^x-ratelimit-remaining-(.+)$/.exec(header) ?? [];
    if (name) {
      const resetsAt = at + durationMs(values.get(`x-ratelimit-reset-${name}`) ?? '');
      return counted(name, number(header), number(`x-ratelimit-limit-${name}`), resetsAt);
    }

    [, stem, name] = /^(x-codex-(.*?)(?:primary|secondary))-used-percent$/.exec(header) ?? [];
    const minutes = number(`${stem}-window-minutes`);
    // A window of no length is one that the plan does not have.
    if (stem === undefined || minutes === 0) return [];
    const resetsAt = number(`${stem}-reset-at`) * 1000 || at + number(`${stem}-reset-after-seconds`) * 1000;
    const window = minutes > 0 ? `${name}${lengthOf(minutes)}` : stem.replace('x-codex-', '');
    return limit(`${window} window`, number(header) / 100, resetsAt);
  };
  return [...values.keys()].flatMap(read).slice(0, MOST_LIMITS);
}

/** Such as "6m0s" or "120ms". */
function durationMs(text: string): number {
  const parts = [...text.slice(0, 50).matchAll(/([\d.]+)(ms|[smhd])/g)];
  return parts.length === 0
    ? NaN
    : parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (UNIT_MS[unit] ?? 0), 0);
}

function lengthOf(minutes: number): string {
  if (minutes % 1440 === 0) return `${minutes / 1440}d`;
  return minutes % 60 === 0 ? `${minutes / 60}h` : `${minutes} min`;
}
