/** The checks on what a plugin must be able to take. */

import type { Item, Stage } from '../../contract/exchange.ts';
import { itemOf } from '../sample-lines.ts';
import { isBreakdown, type Examiner } from './examiner.ts';
import { kindsAt, ODD_TEXTS, ORDINARY, probe, SAMPLES_FILE, type AuthorSample } from './probes.ts';
import { fixFor, type Problem } from './report.ts';

export async function checkStage(examiner: Examiner, stage: Stage): Promise<Problem[]> {
  const kinds = kindsAt(examiner.manifest, stage);
  const verdict = await examiner.verdict(
    stage,
    kinds.map((kind) => probe(kind, ORDINARY)),
  );
  if (verdict.decision !== 'error') return [];
  const seen = `Given ordinary items (${kinds.join(', ')}): ${verdict.reason || 'it answered "error"'}`;
  if (isBreakdown(verdict)) {
    return [{ seen, fix: fixFor(seen, 'Handle these kinds, or leave them out of "reads". See its stderr.') }];
  }
  examiner.declinesAll = true;
  return [{ seen, fix: 'Its rules went untested. Give it what it needs, such as with --settings.', warning: true }];
}

/** Sends each of some items alone, at every stage, as the first kind that is read there. */
async function checkEach(
  examiner: Examiner,
  itemsOf: (kind: Item['kind']) => Record<string, Item>,
  fix: string,
): Promise<Problem[]> {
  for (const stage of examiner.manifest.stages) {
    const [kind = 'other'] = kindsAt(examiner.manifest, stage);
    for (const [what, item] of Object.entries(itemsOf(kind))) {
      const problems = examiner.problemsWith(await examiner.ask(stage, [item]), what, fix);
      // Each further one could cost a timeout.
      if (problems.length > 0) return problems;
    }
  }
  return [];
}

export function checkOddText(examiner: Examiner): Promise<Problem[]> {
  return checkEach(
    examiner,
    (kind) => Object.fromEntries(Object.entries(ODD_TEXTS).map(([what, words]) => [what, probe(kind, words)])),
    'Read stdin as UTF-8, in whole lines of any length that end at LF, and write answers with a JSON library.',
  );
}

export function checkEmpty(examiner: Examiner): Promise<Problem[]> {
  return checkEach(examiner, (kind) => ({ 'an empty item': probe(kind, '') }), 'Allow an item whose "text" is "".');
}

export function checkOmitted(examiner: Examiner): Promise<Problem[]> {
  return checkEach(
    examiner,
    (kind) => ({ 'an item with "omitted": true': { ...probe(kind, ORDINARY), text: '', size: 2 ** 30 } }),
    'An item over maxItemBytes has no "text", "name" or "path". Pass over it: Gatehouse counts it as unjudged.',
  );
}

export function checkOther(examiner: Examiner): Promise<Problem[]> {
  return checkEach(
    examiner,
    () => ({
      'JSON of the kind "other"': probe('other', '{"type":"something_new"}'),
      'plain text of the kind "other"': probe('other', ORDINARY),
    }),
    'Items of the kind "other" come whatever "reads" says. They have no "name", and may not be JSON.',
  );
}

export async function checkSamples(examiner: Examiner, samples: AuthorSample[], faults: string[]): Promise<Problem[]> {
  const shape = 'A sample is {"stage":…,"kind":…,"text":…,"expect":"allow"|"block"}.';
  const problems: Problem[] = faults.map((seen) => ({ seen, fix: shape }));
  for (const sample of samples) {
    const { stage, kind, expect, line } = sample;
    const { decision, reason } = await examiner.verdict(stage, [itemOf(kind, sample)]);
    if (decision === expect || (decision === 'skipped' && expect === 'allow')) continue;
    const suspect = decision === 'skipped' ? `"reads", which lacks ${kind} at ${stage}` : 'the rule';
    problems.push({
      seen: `Line ${line} expects ${expect}, and got ${decision}${reason && `: ${reason}`}`,
      fix: fixFor(reason, `Change ${suspect}, or line ${line} of ${SAMPLES_FILE}.`),
    });
    if (isBreakdown({ reason })) break;
  }
  return problems;
}
