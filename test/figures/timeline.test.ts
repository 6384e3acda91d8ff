import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { formatRate, type AuditEvent } from '../../src-main/contract/figures.ts';
import { timelineOf } from '../../src-main/figures/timeline.ts';

const BEFORE_CLOCKS_CHANGE = Date.parse('2027-03-27T12:00Z');

test.for(['Europe/Berlin', 'Asia/Kolkata'])(
  'in %s, each violation falls into the period that holds it',
  async (zone) => {
    vi.stubEnv('TZ', zone);
    onTestFinished(() => void vi.unstubAllEnvs());
    const minutes = fc.constantFrom(2000, 60_000, 900_000).chain((max) => fc.array(fc.nat(max), { minLength: 1 }));
    await fc.assert(
      fc.property(minutes, (offsets) => {
        const times = offsets.map((offset) => BEFORE_CLOCKS_CHANGE + offset * 60_000);
        const events = times.map((time) => ({ agent: 'a', at: new Date(time).toISOString() }) as AuditEvent);
        const { unit, edges, agents } = timelineOf(events, Math.min(...times), Math.max(...times));
        const within = (period: number) => events.filter(({ at }) => at >= edges[period] && at < edges[period + 1]);
        expect(agents[0].counts).toEqual(edges.slice(1).map((_, period) => within(period).length));
        expect(agents[0].counts.reduce((a, b) => a + b)).toBe(times.length);
        for (const edge of edges)
          expect(new Date(edge).toTimeString()).toMatch(unit === 'hour' ? /^\d\d:00:00/ : /^00:00/);
      }),
      { seed: 6, numRuns: 40 },
    );
  },
);

test.for([
  [0, 0, '–'],
  [0, 5, '0%'],
  [1, 300_000, '< 0.01%'],
  [3, 1204, '0.25%'],
  [1, 3, '33.3%'],
  [9999, 10_000, '> 99.9%'],
  [2, 2, '100%'],
] as const)('%i of %i reads %s', ([count, of, text]) => {
  expect(formatRate({ count, of })).toBe(text);
});
