const NAME = /^[a-z0-9][a-z0-9._-]{0,63}$/;

export const NAME_RULE = 'up to 64 lower-case letters, digits, ".", "_" or "-", starting with a letter or digit';

/** Agents, providers, runs, plugins and guardrails all share one spelling. */
export function isName(text: string): boolean {
  return NAME.test(text);
}

/** Looks a name up in a document. `constructor` is a valid name, so a plain index would find the prototype's. */
export function named<Value>(table: Readonly<Record<string, Value>>, name: string): Value | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
