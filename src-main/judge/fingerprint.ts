import { LRUCache } from 'lru-cache';
import type { Item } from '../contract/exchange.ts';
import { canonicalJson, isObject, objectOf } from '../outline/json.ts';
import { digestOf } from '../signing/digest.ts';
import { cameWithoutText } from './lease.ts';

const known = new LRUCache<string, string>({ max: 20_000 });

/**
 * What an exception matches. Agents tidy their history a little, so it ignores trailing whitespace
 * and a call's `description`, which a model words anew each time.
 */
export function fingerprintOf(item: Item): string {
  const { kind, digest, text } = item;
  if (cameWithoutText(item)) return digestOf(`${kind} ${digest}`);
  let fingerprint = known.get(kind + digest);
  if (fingerprint === undefined) {
    fingerprint = digestOf(`${kind}\n${kind === 'tool_call' ? tidyCall(text) : text.trimEnd()}`);
    known.set(kind + digest, fingerprint);
  }
  return fingerprint;
}

function tidyCall(text: string): string {
  const { name, input } = objectOf(
    JSON.parse(text, (_key, value: unknown) => (typeof value === 'string' ? value.trimEnd() : value)),
  );
  if (!isObject(input)) return canonicalJson({ name, input });
  const { description: _description, ...rest } = input;
  // A call that is nothing but a description would otherwise stand for every call to that tool.
  return canonicalJson({ name, input: Object.keys(rest).length > 0 ? rest : input });
}
