import type { AuditEvent, Timeline } from '../contract/figures.ts';

const HOUR_MS = 3_600_000;
/** So that the first hour of traffic is not one lone bar. */
const LEAST_MS = 11 * HOUR_MS;

/** Counts each agent's violations by the hour, day or week of this machine's clock, from `from` to `to`. */
export function timelineOf(events: readonly AuditEvent[], from: number, to: number): Timeline {
  const hours = (to - from) / HOUR_MS;
  const unit = hours <= 48 ? 'hour' : hours <= 24 * 70 ? 'day' : 'week';
  const edges = [startOf(unit, to, 1)];
  while ((edges.at(-1) as number) > Math.min(from, to - LEAST_MS)) edges.push(startOf(unit, to, 1 - edges.length));
  edges.reverse();

  const agents = [...Map.groupBy(events, ({ agent }) => agent)].map(([agent, own]) => {
    const periods = Map.groupBy(
      own.map(({ at }) => Date.parse(at)),
      (time) => edges.findLast((edge) => edge <= time),
    );
    return { agent, violations: own.length, counts: edges.slice(0, -1).map((edge) => periods.get(edge)?.length ?? 0) };
  });
  return {
    unit,
    edges: edges.map((edge) => new Date(edge).toISOString()),
    agents: agents.sort((a, b) => b.violations - a.violations),
  };
}

/** The start of the period that lies `offset` periods from the one that holds `time`. Weeks start on Monday. */
function startOf(unit: Timeline['unit'], time: number, offset: number): number {
  const date = new Date(time);
  if (unit === 'hour') return time - ((time - date.getTimezoneOffset() * 60_000) % HOUR_MS) + offset * HOUR_MS;
  const days = unit === 'day' ? offset : 7 * offset - ((date.getDay() + 6) % 7);
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days).getTime();
}
