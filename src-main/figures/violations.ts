/** Reads violations out of an exchange. The log, the audit, the figures and the export all go through here. Pure. */

import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import { answerAt, type ExchangeSummary, type Verdict, type ViolationTag } from '../contract/exchange.ts';
import type { Action, AuditEvent, Violation } from '../contract/figures.ts';
import { isName } from '../contract/names.ts';
import { withoutQuery } from '../proxy/route.ts';

export function reasonOf(verdict: Verdict, tag: ViolationTag): string {
  return tag.reason ?? verdict.findings[tag.findings[0] ?? 0]?.reason ?? verdict.reason;
}

export function violationsIn(verdict: Verdict): Violation[] {
  const { stage, plugin, violations = [] } = verdict;
  return violations.map((tag) => {
    const findings = tag.findings.flatMap((position) => verdict.findings[position] ?? []);
    const confidences = findings.flatMap(({ confidence }) => confidence ?? []);
    const { item = null, guardrail = '' } = findings[0] ?? {};
    return {
      id: tag.id,
      stage,
      plugin,
      // A plugin can write anything here.
      guardrail: isName(guardrail) ? guardrail : null,
      item,
      confidence: confidences.length > 0 ? Math.max(...confidences) : null,
      reason: reasonOf(verdict, tag),
    };
  });
}

/** An event for each violation of an exchange whose fate is known, be it new or resent. */
export function sightingsIn(exchange: ExchangeSummary): AuditEvent[] {
  const { id, seq, at, agent, session, path, verdicts } = exchange;
  if (agent === PROTECTION_TEST_AGENT) return [];
  return verdicts.flatMap((verdict) => {
    const action = verdict.violations && actionOf(verdict, exchange);
    if (!action) return [];
    const type = verdict.stage === 'model.response' ? 'guardrail.output.blocked' : 'guardrail.input.blocked';
    const place = { at, exchange: id, seq, agent, session, path: withoutQuery(path) };
    return violationsIn(verdict).map((violation) => ({ type, action, ...place, ...violation, falsePositive: false }));
  });
}

function actionOf({ mode, stage }: Verdict, exchange: ExchangeSummary): Action | undefined {
  if (mode === 'observe') return 'observed';
  if (answerAt(exchange, stage) === 'allowed') return 'released';
  return exchange.outcome === 'pending' ? undefined : 'stopped';
}
