/** Applies a rule to every value of a body: one JSON document, a stream of them, or plain text. It knows no dialect. */

import { tryParseJson, Unreadable, type JsonObject } from '../outline/json.ts';

export interface Rule {
  /** Gives a string back, changed or not. */
  text(text: string, key: string): string;
  /** What is to stand in place of an object or a list, if anything. */
  value?(value: object): object | undefined;
}

/** The fields by which the events of a stream say what they continue. */
const PLACES = ['type', 'index', 'output_index', 'content_index', 'summary_index', 'thought'];

export function parsedContainer(text: string): object | undefined {
  try {
    return /^\s*[[{]/.test(text) ? (tryParseJson(text) as object | undefined) : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return undefined;
    throw error;
  }
}

/** What the rule leaves alone comes back as it was. */
export function rewriteBody(body: string, rule: Rule): string {
  const whole = parsedContainer(body.replace(/^\ufeff/, ''));
  if (whole) {
    // Without server-sent events, Gemini streams a list.
    const documents = Array.isArray(whole) ? (whole as unknown[]) : [whole];
    return rewriteDocuments(documents, rule) ? JSON.stringify(Array.isArray(whole) ? documents : documents[0]) : body;
  }
  const lines = body.split(/(\r\n?|\n)/);
  const events = lines.flatMap((line, at) => {
    const field = /^data: ?/.exec(line)?.[0] ?? '';
    const document = parsedContainer(line.slice(field.length));
    return document ? [{ at, field, document }] : [];
  });
  const documents = events.map(({ document }) => document);
  if (!rewriteDocuments(documents, rule)) return rule.text(body, '');
  events.forEach(({ at, field }, index) => (lines[at] = field + JSON.stringify(documents[index], withoutTokens)));
  return rule.text(lines.join(''), '');
}

/** Log probabilities spell the text once more, token by token and byte by byte. */
function withoutTokens(key: string, value: unknown): unknown {
  return key === 'logprobs' ? undefined : value;
}

/**
 * Changes the documents in place, and says whether it did. Strings at the same place in several documents are the
 * fragments of one: the rule sees them joined, and its answer goes into the first.
 */
export function rewriteDocuments(documents: unknown[], rule: Rule): boolean {
  const fragments = new Map<string, [holder: JsonObject, key: string][]>();
  let changed = false;
  const visit = (holder: JsonObject, key: string, place: string): void => {
    const value = holder[key];
    if (typeof value === 'string') {
      if (!fragments.get(place)?.push([holder, key])) fragments.set(place, [[holder, key]]);
    } else if (typeof value === 'object' && value !== null) {
      const replacement = rule.value?.(value);
      if (replacement) [holder[key], changed] = [replacement, true];
      else visitFields(value as JsonObject, place);
    }
  };
  const visitFields = (fields: JsonObject, outer: string): void => {
    const place = documents.length > 1 ? outer + JSON.stringify(PLACES.map((name) => fields[name])) : outer;
    for (const key of Object.keys(fields)) visit(fields, key, `${place}/${key}`);
  };
  for (const position of documents.keys()) visit(documents as unknown as JsonObject, String(position), '');

  for (const slots of fragments.values()) {
    const text = slots.map(([holder, key]) => holder[key] as string).join('');
    const rewritten = rewriteString(text, slots[0]?.[1] ?? '', rule);
    if (rewritten === text) continue;
    slots.forEach(([holder, key], index) => (holder[key] = index === 0 ? rewritten : ''));
    changed = true;
  }
  return changed;
}

/** A string may hold JSON of its own, as a call's arguments do. */
function rewriteString(text: string, key: string, rule: Rule): string {
  const rewritten = rule.text(text, key);
  const inner = [parsedContainer(rewritten)];
  return inner[0] && rewriteDocuments(inner, rule) ? JSON.stringify(inner[0]) : rewritten;
}
