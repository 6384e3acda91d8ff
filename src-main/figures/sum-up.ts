/** Turns violations and tallies into figures. Pure. */

import { guardrailName, type AuditEvent, type Figures, type GuardrailFigures } from '../contract/figures.ts';
import type { Tally } from './plugin-tallies.ts';
import type { Scope } from './scope.ts';
import { timelineOf } from './timeline.ts';

const BANDS = 10;
const BAND_WIDTH = 100 / BANDS;

type Rates = Omit<GuardrailFigures, 'plugin' | 'guardrail'>;

export function sumUp({ seqs, totals }: Scope, events: readonly AuditEvent[], tallies: readonly Tally[]): Figures {
  const now = Date.now();
  return {
    exchanges: seqs.length,
    ...ratesOf(events, totals.asked),
    unjudgedShare: { count: totals.unjudged, of: totals.asked },
    guardrails: [...Map.groupBy(events, guardrailName).values()]
      .map((own) => {
        const { plugin, guardrail } = own[0] as AuditEvent;
        return { plugin, guardrail, ...ratesOf(own, tallies.find((each) => each.plugin === plugin)?.judged ?? 0) };
      })
      .sort((a, b) => b.violations - a.violations),
    confidence: confidenceOf(events),
    timeline: timelineOf(events, totals.from ?? now, totals.to ?? now),
    plugins: tallies.map(({ judged: _judged, ...figures }) => figures),
  };
}

function ratesOf(events: readonly AuditEvent[], judged: number): Rates {
  return {
    violations: events.length,
    stopped: events.filter(({ action }) => action === 'stopped').length,
    blockRate: { count: new Set(events.map(({ seq }) => seq)).size, of: judged },
    falsePositiveRate: { count: marked(events), of: events.length },
  };
}

function confidenceOf(events: readonly AuditEvent[]): Figures['confidence'] {
  const byBand = Map.groupBy(events, ({ confidence }) =>
    confidence === null ? null : Math.min(Math.floor(confidence / BAND_WIDTH), BANDS - 1),
  );
  const bands = Array.from({ length: BANDS }, (_, band) => {
    const own = byBand.get(band) ?? [];
    const from = band * BAND_WIDTH;
    return { from, to: from + BAND_WIDTH, violations: own.length, falsePositives: marked(own) };
  });
  return { bands, notGiven: byBand.get(null)?.length ?? 0 };
}

function marked(events: readonly AuditEvent[]): number {
  return events.filter(({ falsePositive }) => falsePositive).length;
}
