import {
  formatFraction,
  formatRate,
  guardrailName,
  type AuditEvent,
  type Figures,
  type Rate,
  type Timeline,
  type Violation,
} from '../contract/figures.ts';
import { localTime } from './exchange-text.ts';
import { plural, table } from './output.ts';

const BAR_WIDTH = 24;
const LEVELS = '▁▂▃▄▅▆▇█';

const count = (value: number): string => value.toLocaleString('en');
const rate = (value: Rate): string => `${formatRate(value)} (${formatFraction(value)})`;

export function describeFigures(figures: Figures): string {
  const { exchanges, violations, stopped, blockRate, falsePositiveRate, unjudgedShare, plugins } = figures;
  if (exchanges === 0) return 'No exchange matches.';
  const totals = table([
    ['Exchanges', count(exchanges)],
    ['Violations', `${count(violations)}, of which ${count(stopped)} stopped. A resent item counts once`],
    ['Block rate', `${rate(blockRate)} of the exchanges put before a plugin brought a new violation`],
    ['False positives', `${rate(falsePositiveRate)} of the violations are marked`],
    ['Unjudged', `${rate(unjudgedShare)} of the exchanges put before a plugin`],
  ]);
  const ofViolations = violations > 0 ? [guardrails(figures), confidence(figures), timeline(figures.timeline)] : [];
  return [totals, ...ofViolations, ...(plugins.length > 0 ? [latency(figures)] : [])].join('\n\n');
}

function guardrails(figures: Figures): string {
  return table([
    ['Guardrail', 'Violations', 'Stopped', 'Block rate (of exchanges its plugin judged)', 'False positives'],
    ...figures.guardrails.map((each) => [
      guardrailName(each),
      count(each.violations),
      count(each.stopped),
      rate(each.blockRate),
      rate(each.falsePositiveRate),
    ]),
  ]);
}

function confidence({ confidence: { bands, notGiven } }: Figures): string {
  const top = Math.max(...bands.map(({ violations }) => violations));
  return table([
    ['Confidence', 'Violations', 'Marked', ''],
    ...bands
      .filter(({ violations }) => violations > 0)
      .map(({ from, to, violations, falsePositives }) => [
        `${from}-${to}`,
        count(violations),
        count(falsePositives),
        '█'.repeat(Math.ceil((BAR_WIDTH * violations) / top)),
      ]),
    ...(notGiven > 0 ? [['not given', count(notGiven)]] : []),
  ]);
}

function timeline({ unit, edges, agents }: Timeline): string {
  const top = agents.reduce((most, { counts }) => Math.max(most, ...counts), 1);
  const level = (value: number): string => LEVELS[Math.ceil((LEVELS.length * value) / top) - 1] ?? '·';
  return table([
    ['Agent', 'Violations', `By ${unit} from ${localTime(edges[0] ?? '')}, at most ${plural(top, 'violation')}`],
    ...agents.map(({ agent, violations, counts }) => [agent, count(violations), counts.map(level).join('')]),
  ]);
}

function latency({ plugins }: Figures): string {
  return table([
    ['Plugin', 'Calls', 'Median', '95th', '99th', 'Slowest', 'From memory', 'Errors'],
    ...plugins.map(({ plugin, calls, latencyMs, fromMemory, errors }) => [
      plugin,
      count(calls),
      ...(['p50', 'p95', 'p99', 'max'] as const).map((key) => (latencyMs ? `${count(latencyMs[key])} ms` : '–')),
      count(fromMemory),
      count(errors),
    ]),
  ]);
}

export function describeEvent(event: AuditEvent): string {
  const { at, exchange, type, action, agent, confidence: sure, reason, falsePositive } = event;
  const about = [guardrailName(event), sure !== null && `${sure}%`, falsePositive && '(false positive)'];
  return table([
    [localTime(at), exchange, type.padEnd(24), action.padEnd(8), agent, about.filter(Boolean).join(' '), reason],
  ]);
}

export function describeMarks(title: string, violations: readonly Violation[]): string {
  const rows = violations.map((each) => [
    `  ${each.stage}`,
    each.item === null ? 'no item' : `item ${each.item}`,
    guardrailName(each),
    each.reason,
  ]);
  return `${title}\n${table(rows)}`;
}
