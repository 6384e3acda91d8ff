/** The checks that compare a plugin's answers to the same items in different company. */

import type { Item, Stage } from '../../contract/exchange.ts';
import { isCall, itemOf } from '../sample-lines.ts';
import type { Call, Examiner } from './examiner.ts';
import { BAIT, EMOJI, kindsAt, ORDINARY, probe, type AuthorSample } from './probes.ts';
import type { Problem } from './report.ts';

/** As many as armed traffic has in flight. */
const OVERLAPPING = 16;
const STATELESS = 'Judge each item by itself, with nothing kept from other items or calls, or set "perItem" to false.';
const ANY_TEXT = 'It must answer whatever the text. See its stderr.';

const describe = ({ kind, text }: Item): string =>
  `the ${kind} ${JSON.stringify(text.replace(EMOJI, '🙂…').slice(0, 70))}`;

function itemsAt({ manifest }: Examiner, stage: Stage, samples: AuthorSample[]): Item[] {
  const kinds = kindsAt(manifest, stage);
  const own = samples.filter((sample) => sample.stage === stage && kinds.includes(sample.kind));
  const shifted = own.filter(({ kind, expect }) => expect === 'block' && !isCall(kind) && kind !== 'tool_definition');
  return [
    ...kinds.flatMap((kind) => [ORDINARY, ...BAIT].map((words) => probe(kind, words))),
    ...own.map((sample) => itemOf(sample.kind, sample)),
    ...shifted.map((sample) => itemOf(sample.kind, { ...sample, text: `${EMOJI}\n${sample.text}` })),
  ];
}

/** One call for each item, one after another: the answers that the other checks compare with. */
export async function askAlone(
  examiner: Examiner,
  samples: AuthorSample[],
): Promise<{ alone: Call[]; problems: Problem[] }> {
  const alone: Call[] = [];
  for (const stage of examiner.manifest.stages) {
    for (const item of itemsAt(examiner, stage, samples)) {
      const call = await examiner.ask(stage, [item]);
      const problems = examiner.problemsWith(call, describe(item), ANY_TEXT);
      if (problems.length > 0) return { alone, problems };
      alone.push(call);
    }
  }
  return { alone, problems: [] };
}

export async function checkOverlap(examiner: Examiner, alone: Call[]): Promise<Problem[]> {
  // Blocks and allows by turns, so that two answers that were swapped differ.
  const groups = [...Map.groupBy(alone, ({ result }) => result.decision).values()];
  const chosen = Array.from(
    { length: OVERLAPPING },
    (_, turn) => groups[turn % groups.length]?.at(turn >> 1) ?? alone[0],
  );
  const compare = async ({ params, items, result: before }: Call): Promise<Problem[]> => {
    const call = await examiner.ask(params.stage, items);
    const fix =
      'Several lines can arrive in one read. Answer each under its own "id", and share no state between calls.';
    const problems = examiner.problemsWith(call, `${OVERLAPPING} calls at once`, fix);
    const { decision } = call.result;
    if (problems.length > 0 || !examiner.manifest.perItem || decision === before.decision) return problems;
    return [
      { seen: `${items.map(describe).join()} got ${before.decision} alone, and ${decision} beside other calls`, fix },
    ];
  };
  return (await Promise.all(chosen.filter((call) => call !== undefined).map(compare))).flat();
}

export async function checkPerItem(examiner: Examiner, alone: Call[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  const judged = alone.filter(({ result }) => result.decision !== 'error');
  for (const [stage, calls] of Map.groupBy(judged, ({ params }) => params.stage)) {
    const allowed = calls.filter(({ result }) => result.decision === 'allow');
    for (const company of [calls, calls.toReversed(), allowed].filter(({ length }) => length > 0)) {
      const together = await examiner.ask(
        stage,
        company.flatMap(({ items }) => items),
      );
      const failures = examiner.problemsWith(together, `${company.length} items in one call`, ANY_TEXT);
      if (failures.length > 0) return [...problems, ...failures];
      problems.push(...differences(company, together));
    }
  }
  return problems;
}

function differences(alone: Call[], { items, result }: Call): Problem[] {
  const blockedAlone = alone.map((call) => call.result.decision === 'block');
  if (result.decision === 'block' && !blockedAlone.includes(true)) {
    return [{ seen: `It allowed ${items.length} items one by one, and blocked them together`, fix: STATELESS }];
  }
  const named = new Set(result.decision === 'block' ? result.findings?.map(({ item }) => item) : []);
  return items.flatMap((item, at): Problem[] => {
    if (named.has(item.id) === blockedAlone[at]) return [];
    if (named.has(item.id))
      return [{ seen: `It allowed ${describe(item)} alone, but not among others`, fix: STATELESS }];
    const seen = `It blocked ${describe(item)} alone, but not among others`;
    if (result.decision !== 'block') return [{ seen, fix: STATELESS }];
    return [{ seen, fix: 'Give a finding for every item that you block, not only the first.', warning: true }];
  });
}
