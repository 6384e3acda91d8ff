import type { Manifest } from '../contract/manifest.ts';
import type { Stage } from '../contract/exchange.ts';
import { FORECAST_DAYS } from '../contract/rehearsal.ts';

const MODEL_STAGES: readonly Stage[] = ['model.request', 'model.response'];

export const isModelStage = (stage: Stage): boolean => MODEL_STAGES.includes(stage);

/** What a user agrees to by pinning. */
export function disclosures({ run, stages, content, guardrails }: Manifest): string[] {
  const narrowed = guardrails.length > 0 && guardrails.every(({ reads }) => reads !== undefined);
  const sees = stages.map((stage) => {
    const kinds = new Set([...guardrails.flatMap(({ reads }) => reads?.[stage] ?? []), 'other']);
    const what = content.lease === 'text' ? 'the text of' : 'the kind, size and digest, but not the text, of';
    return `At ${stage} it sees ${what} ${narrowed ? `these items: ${[...kinds].join(', ')}` : 'every item'}.`;
  });
  return [
    `It runs \`${run.join(' ')}\` as you, with your files and network, but without your environment's keys.`,
    ...sees,
    `To show what arming would stop, it is also handed the last ${FORECAST_DAYS} days of the record.`,
    ...(content.lease === 'text' ? ['It could send that text elsewhere. Pin it only if you trust its code.'] : []),
  ];
}

export function warnings({ stages, guardrails }: Manifest): string[] {
  const unlisted = MODEL_STAGES.filter((stage) => !stages.includes(stage)).map(
    (stage) =>
      `It does not list ${stage}, so its verdict there is always an error: shown as unjudged, and stopped if you arm that stage.`,
  );
  const allOff = guardrails.length > 0 && !guardrails.some((guardrail) => guardrail.default);
  return [
    ...unlisted,
    ...(allOff ? ['None of its guardrails is on by default, so it is not asked until you switch one on.'] : []),
  ];
}
