import type { Guardrail, Hit } from '../../sdk/index.ts';
import { compileCondition, conditionSchema, STRINGS, type Condition } from '../custom/condition.ts';
import { compileScope, subjectOf, type Scope, type Subject } from '../custom/scope.ts';
import { stronger } from '../text/signals.ts';
import { INPUT_AND_OUTPUT } from './reads.ts';

interface Rule extends Scope {
  name: string;
  when: Condition;
  reason?: string;
  confidence?: number;
}

const KINDS = [...new Set(Object.values(INPUT_AND_OUTPUT).flat()), 'other'];

const RULE_SCHEMA = {
  type: 'object',
  required: ['name', 'when'],
  properties: {
    name: { type: 'string', minLength: 1, maxLength: 100 },
    when: conditionSchema('#/properties/custom/properties/rules/items/properties/when'),
    reason: { type: 'string', minLength: 1, maxLength: 300, description: 'Shown to the agent.' },
    confidence: { type: 'number', minimum: 0, maximum: 100, default: 100 },
    kinds: { ...STRINGS, items: { enum: KINDS } },
    tools: STRINGS,
    paths: STRINGS,
  },
  additionalProperties: false,
};

export const custom: Guardrail<{ rules?: Rule[] }> = {
  id: 'custom',
  title: 'Custom Guardrail',
  plan: 'unlimited',
  reads: INPUT_AND_OUTPUT,
  settings: {
    type: 'object',
    properties: { rules: { type: 'array', items: RULE_SCHEMA } },
    additionalProperties: false,
  },
  setUp({ rules = [] } = {}) {
    const checks = rules.map(compileRule);
    return (item) => {
      const subject = subjectOf(item);
      return checks.map((check) => check(subject)).reduce(stronger, undefined);
    };
  },
};

function compileRule(rule: Rule): (subject: Subject) => Hit | undefined {
  const {
    name,
    confidence = 100,
    reason = `Breaks your custom rule "${name}". Take that part out, or change the rule`,
  } = rule;
  try {
    const [covers, matches] = [compileScope(rule), compileCondition(rule.when)];
    return (subject) => {
      const match = covers(subject) && matches(subject.plain);
      if (!match) return undefined;
      return { confidence, reason, range: match.range && rangeInItem(subject, match.range) };
    };
  } catch (error) {
    const problem = error instanceof Error ? error.message : String(error);
    const hint = 'Patterns are in RE2 syntax, which has no lookaround or backreferences';
    throw new Error(`The custom rule "${name}" is not valid: ${problem}. ${hint}.`, { cause: error });
  }
}

/** Finds a match in a tool call's values again in its JSON. */
function rangeInItem({ text, plain }: Subject, range: [number, number]): [number, number] | undefined {
  if (plain === text) return range;
  const escaped = JSON.stringify(plain.slice(...range)).slice(1, -1);
  const start = text.indexOf(escaped);
  return start === -1 ? undefined : [start, start + escaped.length];
}
