/** What a question is about: the items that armed plugins block, and how they are put to the user. */

import type { Question, QuestionItem } from '../contract/asking.ts';
import type { Item, Verdict } from '../contract/exchange.ts';
import { sliceWhole } from '../contract/text-offsets.ts';
import { callHeadline } from '../dialects/call-headline.ts';
import { oneLine } from '../dialects/headline.ts';
import { excerptOf } from '../insight/evidence.ts';
import type { Case } from '../judge/case.ts';
import { fingerprintOf } from '../judge/fingerprint.ts';
import { select } from '../judge/select.ts';
import { pinNamed } from '../policy/changes.ts';
import { callKey } from './allowed-history.ts';
import type { Permitted } from './permit.ts';

const MOST_LISTED = 20;
const MOST_OBJECTIONS = 5;
const MOST_CHARACTERS = 50_000;

export interface Charge {
  verdict: Verdict;
  item: Item;
}

/** A block that names no item is about all that the plugin was handed. */
export function chargesOf(matter: Case, verdicts: readonly Verdict[]): Charge[] {
  return verdicts
    .filter(({ decision }) => decision === 'block')
    .flatMap((verdict) => {
      const named = new Set(verdict.findings.map(({ item }) => item));
      const handed = select(pinNamed(matter.policy, verdict.plugin), matter).items;
      return handed.filter(({ id }) => named.size === 0 || named.has(id)).map((item) => ({ verdict, item }));
    });
}

/** The case as it would stand if the charges were dropped. */
export function withoutCharged(matter: Case, charges: readonly Charge[]): Case {
  const excused = new Map(matter.excused);
  for (const [plugin, own] of Map.groupBy(charges, ({ verdict }) => verdict.plugin))
    excused.set(plugin, new Set([...(excused.get(plugin) ?? []), ...own.map(({ item }) => item.id)]));
  return { ...matter, excused };
}

export function permitted({ verdict, item }: Charge): Permitted {
  // Only the provider's own id says that a later call is this one.
  const call = verdict.stage === 'model.response' ? callKey(item) : null;
  return { plugin: verdict.plugin, item: item.id, kind: item.kind, fingerprint: fingerprintOf(item), call };
}

/** The charged items, and after them a reply's other calls, since calls are released all or none. */
export function listed({ stage, items }: Case, charges: readonly Charge[]): Pick<Question, 'items' | 'unlisted'> {
  const charged = Map.groupBy(charges, ({ item }) => item);
  const isReply = stage === 'model.response';
  const others = isReply ? items.filter((item) => item.kind === 'tool_call' && !charged.has(item)) : [];
  // In a request, what the user has not seen yet is at the end.
  const all = [...(isReply ? charged.keys() : [...charged.keys()].toReversed()), ...others];
  return {
    items: all.slice(0, MOST_LISTED).map((item) => shown(item, charged.get(item) ?? [])),
    unlisted: Math.max(0, all.length - MOST_LISTED),
  };
}

function shown(item: Item, charges: readonly Charge[]): QuestionItem {
  const { id, kind, name, turn } = item;
  const text = sliceWhole(item.text, 0, MOST_CHARACTERS);
  const objections = charges.flatMap(({ verdict }): QuestionItem['objections'] => {
    const { plugin, findings } = verdict;
    if (findings.length === 0) return [{ plugin, reason: verdict.reason, excerpt: null }];
    return findings
      .filter((finding) => finding.item === id)
      .slice(0, MOST_OBJECTIONS)
      .map(({ guardrail, reason = verdict.reason, confidence, span }) => {
        return { plugin, guardrail, reason, confidence, excerpt: span ? excerptOf(item, span) : null };
      });
  });
  const headline = oneLine(kind === 'tool_call' ? callHeadline(item) : text);
  return { id, kind, name, turn, headline, text, cut: text.length < item.text.length, objections };
}
