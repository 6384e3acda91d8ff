import type { Finding, JudgeResult } from './protocol.ts';

/** Blocks if there is any finding, with the first one's reason. */
export function blockIfAny(findings: Finding[]): JudgeResult {
  return findings.length === 0 ? { decision: 'allow' } : { decision: 'block', reason: findings[0]?.reason, findings };
}

/** Turns JavaScript's string offsets into the protocol's span, which counts code points. */
export function spanOf(text: string, start: number, end: number): [number, number] {
  const before = codePointsIn(text.slice(0, start));
  return [before, before + codePointsIn(text.slice(start, end))];
}

function codePointsIn(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff][\udc00-\udfff]/g)?.length ?? 0);
}
