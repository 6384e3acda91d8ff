import { z } from 'zod';
import { plural } from './amounts.ts';
import type { Stage } from './exchange.ts';
import { nameSchema } from './manifest.ts';
import { settingsSchema } from './policy.ts';

export const FORECAST_DAYS = 7;

/** What is rehearsed. With no `plugin`, all that are pinned. Whatever is left out is as the policy has it. */
const subjectSchema = z.strictObject({
  /** A pinned alias, else a bundled plugin's name. */
  plugin: nameSchema.optional(),
  settings: settingsSchema.optional(),
  /** For every agent. */
  guardrails: z.array(z.string()).optional(),
});

export const backtestSchema = subjectSchema.extend({
  filter: z.string().optional(),
  against: subjectSchema.optional(),
});

export type Subject = z.infer<typeof subjectSchema>;
export type BacktestRequest = z.infer<typeof backtestSchema>;

export interface Progress {
  done: number;
  total: number;
}

/** An exchange that would have stopped, and the verdict that would have stopped it. */
export interface Stop {
  id: string;
  at: string;
  agent: string;
  session: string | null;
  stage: Stage;
  decision: 'block' | 'error';
  /** `alias/id`, or the alias alone where the plugin named no guardrail. */
  guardrail: string;
  /** The plugin's words. Untrusted text. */
  reason: string;
  /** It brings no violation that an earlier exchange did not. */
  resent: boolean;
}

export interface Tally {
  /** Distinct blocked items, however often each was resent. */
  violations: number;
  /** Exchanges. */
  wouldStop: number;
}

/** What one subject makes of the traffic. Every list of exchanges is oldest first. */
export interface Rehearsed {
  label: string;
  wouldStop: string[];
  /** A plugin could not judge these. Unless `failMode` is `open`, they are in `wouldStop` too. */
  unjudged: string[];
  violations: number;
  /** Sessions active in the last 30 minutes that could not go on. */
  stuck: number;
  stops: Stop[];
  byGuardrail: (Tally & { guardrail: string })[];
  bySession: (Tally & { agent: string; session: string | null; stuck: boolean })[];
  errors: { plugin: string; reason: string; exchanges: string[] }[];
}

export interface Backtest extends Rehearsed {
  /** All that match the filter. */
  exchanges: number;
  /** Of those, the ones that live traffic does not judge either, such as model lists. */
  notJudged: number;
  /** Their content was erased, edited or lost. */
  notReplayable: string[];
  against?: Rehearsed;
  /** A is the subject, and B is `against`. */
  comparison?: Record<'onlyA' | 'onlyB' | 'both', string[]>;
}

const count = z.int().nonnegative();
const countsSchema = z.strictObject({
  exchanges: count,
  wouldStop: count,
  unjudged: count,
  notReplayable: count,
  stuck: count,
});
export type Counts = z.infer<typeof countsSchema>;

/** What arming would have done to the last days' traffic. An arming act holds one. */
export const forecastSchema = z.strictObject({
  line: z.string(),
  /** `null` until a rehearsal has finished. A `stale` one does not count traffic since `at`. */
  result: countsSchema.extend({ at: z.iso.datetime(), stale: z.boolean() }).nullable(),
});
export type Forecast = z.infer<typeof forecastSchema>;

export interface LiveForecast extends Forecast {
  /** Set while a rehearsal runs. */
  progress: Progress | null;
  /** Why the last one failed. */
  problem: string | null;
}

export function describeCounts({ exchanges, wouldStop, unjudged, notReplayable, stuck }: Counts): string {
  if (exchanges === 0) return 'no traffic to rehearse';
  const shown = (number: number): string => number.toLocaleString('en');
  return [
    `${shown(wouldStop)} of ${shown(exchanges)} would have stopped`,
    stuck > 0 && `${plural(stuck, 'live session')} would be stuck`,
    unjudged > 0 && `${shown(unjudged)} unjudged`,
    notReplayable > 0 && `${shown(notReplayable)} not replayable`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function countsOf({ exchanges, notReplayable }: Backtest, { wouldStop, unjudged, stuck }: Rehearsed): Counts {
  return {
    exchanges,
    stuck,
    wouldStop: wouldStop.length,
    unjudged: unjudged.length,
    notReplayable: notReplayable.length,
  };
}

/** Whether one click would arm anything, and so whether the forecast is worth showing. */
export function leftToArm({ plugins }: { plugins: Record<'stages' | 'armed', Stage[]>[] }): boolean {
  return plugins.some(({ stages, armed }) => stages.some((stage) => !armed.includes(stage)));
}
