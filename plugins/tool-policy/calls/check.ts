import type { Parser } from 'web-tree-sitter';
import type { Check, Hit, TextItem } from '../../sdk/index.ts';
import { actionsOf, type Actions } from './actions.ts';
import { rangeIn, type PlacedHit } from './place.ts';

/** What the plugin knows of its surroundings, before any guardrail is set up. */
export interface Surroundings {
  parser: Parser;
  /** Gatehouse's home. */
  home: string;
  servicePid: number;
}

/** A call that has run comes back in every later request, so calls are read only as they arrive. */
export const NEW_CALLS = { 'model.response': ['tool_call'] } as const;

const TOO_COMPLEX: Hit = {
  confidence: 70,
  reason: 'This call is too deeply nested or too intricate to check. Split it into simpler commands',
};

let current: Surroundings | undefined;
/** Three guardrails ask about each call in the same turn of the event loop. */
const recent = new Map<string, Actions>();

export function setSurroundings(given: Surroundings): void {
  current = given;
}

export function surroundings(): Surroundings {
  if (!current) throw new Error('setSurroundings must come before the guardrails are set up');
  return current;
}

/** A check that gives the strongest of a call's hits. */
export function callCheck(hitsOf: (actions: Actions) => (PlacedHit | undefined)[]): Check {
  return (item, { note }) => {
    const actions = remembered(item);
    if (actions.reading === 'loose') note('A command was not valid Bash, so it was checked word by word');
    const hit = strongest([...hitsOf(actions), actions.reading === 'partial' ? TOO_COMPLEX : undefined]);
    return hit?.place ? { ...hit, range: rangeIn(item.text, hit.place) } : hit;
  };
}

function strongest(hits: (PlacedHit | undefined)[]): PlacedHit | undefined {
  return hits.reduce((best, hit) => (hit && hit.confidence > (best?.confidence ?? 0) ? hit : best), undefined);
}

function remembered(item: TextItem): Actions {
  if (recent.size === 0) setImmediate(() => recent.clear());
  const key = `${item.kind} ${item.name} ${item.digest}`;
  const actions = recent.get(key) ?? actionsOf(item, surroundings().parser);
  recent.set(key, actions);
  return actions;
}
