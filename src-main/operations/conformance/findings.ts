/** The checks on the findings in every answer so far. */

import type { Finding } from '../../contract/exchange.ts';
import type { Call, Examiner } from './examiner.ts';
import { SAMPLES_FILE } from './probes.ts';
import type { Problem } from './report.ts';

export async function checkFindings(examiner: Examiner): Promise<Problem[]> {
  const blocks = examiner.calls.filter(({ result }) => result.decision === 'block');
  if (blocks.length === 0) {
    const fix = `Put a text that it blocks into ${SAMPLES_FILE} in its folder, or give it --settings.`;
    return [{ seen: 'It blocked nothing, so its findings and spans went untested', fix, warning: true }];
  }
  const declared = examiner.manifest.guardrails.map(({ id }) => id);
  // With all guardrails off it is never asked, so one guardrail alone cannot be seen switched off.
  for (const id of declared.length > 1 ? declared : []) {
    const block = blocks.find(({ result }) => result.findings?.some(({ guardrail }) => guardrail === id));
    if (block)
      await examiner.ask(
        block.params.stage,
        block.items,
        declared.filter((other) => other !== id),
      );
  }
  const problems = examiner.calls.flatMap((call) =>
    (call.result.findings ?? []).flatMap((finding) => namingProblems(finding, call, declared)),
  );
  if (blocks.every(({ result }) => result.findings?.length)) return problems;
  const fix = 'Give a finding for each blocked item: the stop message and `gatehouse allow` go by them.';
  return [...problems, { seen: 'It blocked without a finding', fix, warning: true }];
}

function namingProblems({ item, guardrail }: Finding, { params }: Call, declared: string[]): Problem[] {
  const ids = params.items.map(({ id }) => id);
  if (!ids.includes(item)) {
    const seen = `A finding names the item ${JSON.stringify(item)}, in a call with the ids ${JSON.stringify(ids.slice(0, 5))}`;
    return [{ seen, fix: 'Copy the item\'s "id" into "item". It is not the item\'s place in the call.' }];
  }
  if (guardrail === undefined || params.guardrails.includes(guardrail)) return [];
  const seen = `A finding names the guardrail "${guardrail}", which`;
  return declared.includes(guardrail)
    ? [{ seen: `${seen} was switched off`, fix: 'Apply only the rules that the call lists in "guardrails".' }]
    : [{ seen: `${seen} plugin.json does not declare`, fix: 'Add it to "guardrails" there, or correct the id.' }];
}

export function checkSpans({ calls }: Examiner): Problem[] {
  return calls.flatMap(({ items, result }) => {
    const texts = new Map(items.map(({ id, text }) => [id, text]));
    return (result.findings ?? []).flatMap(({ item, span }): Problem[] => {
      const text = texts.get(item);
      if (!span || text === undefined) return [];
      const { length } = Array.from(text);
      if (span[0] <= span[1] && span[1] <= length) return [];
      const fix =
        'A span is [start, end] in code points, not bytes or UTF-16 units. In JavaScript, use spanOf from the SDK.';
      return [{ seen: `The span [${span.join(', ')}] is not inside a text of ${length} code points`, fix }];
    });
  });
}
