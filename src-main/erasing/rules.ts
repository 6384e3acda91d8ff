/** The ways of taking an item out of a body, from the most exact to the bluntest. */

import { ERASED } from '../contract/erasing.ts';
import { canonicalJson, isObject, objectOf, type JsonObject } from '../outline/json.ts';
import type { Rule } from './rewrite.ts';
import { base64Of, isCall, type Wanted } from './wanted.ts';

/** These give a body its shape. A prompt that reads "user" must not take the roles with it. */
const FRAMING = /^(type|role|kind|stage|name|model|status|object|id|\w+_id|\w+_reason|media_?type|mime_?type)$/i;
/** What a dialect leaves out of an item that it reads from an object, or an agent words anew. */
const AROUND = new Set(['type', 'id', 'call_id', 'name', 'status', 'cache_control', 'description']);

/** The item where it stands as one string, one object or one attachment. */
export function itself(wanted: Wanted): Rule {
  const attached = base64Of(wanted.item.text);
  return {
    text(text, key) {
      if (FRAMING.test(key)) return text;
      if (text.trim() === wanted.text) return ERASED;
      const data = text.slice(text.startsWith('data:') ? text.indexOf(',') + 1 : 0);
      return data !== '' && data === attached ? text.replace(data, base64Of(ERASED)) : text;
    },
    value: standInFor(wanted),
  };
}

function standInFor({ value: wanted, item }: Wanted): Rule['value'] {
  if (!wanted) return undefined;
  if (!isObject(wanted)) {
    const [length, text] = [(wanted as unknown[]).length, tidy(wanted)];
    return (value) => (Array.isArray(value) && value.length === length && tidy(value) === text ? [ERASED] : undefined);
  }
  const telling = Object.keys(wanted).filter((key) => key !== 'description');
  const keys = telling.length > 0 ? telling : Object.keys(wanted);
  const pick = (fields: JsonObject): string => tidy(keys.map((key) => fields[key]));
  const text = pick(wanted);
  // A definition or a block stays one, under its name. A call's arguments all go.
  const stays = (key: string): boolean =>
    key !== 'description' && (!(key in wanted) || (!isCall(item) && (key === 'type' || key === 'name')));
  return (value) => {
    const fields = objectOf(value);
    const fits =
      keys.every((key) => key in fields) && Object.keys(fields).every((key) => key in wanted || AROUND.has(key));
    if (keys.length === 0 || !fits || pick(fields) !== text) return undefined;
    return { ...Object.fromEntries(Object.entries(fields).filter(([key]) => stays(key))), erased: ERASED };
  };
}

function tidy(value: unknown): string {
  const trimmed = JSON.stringify(value, (_key, each: unknown) => (typeof each === 'string' ? each.trimEnd() : each));
  return canonicalJson(JSON.parse(trimmed));
}

/** The item where a dialect put it together from several strings. */
export function itsParts({ item, leaves }: Wanted): Rule {
  const lines = `\n${item.text}\n`;
  const isPart = (text: string): boolean => leaves.has(text.trim()) || lines.includes(`\n${text}\n`);
  return { text: (text, key) => (!FRAMING.test(key) && text.trim() !== '' && isPart(text) ? ERASED : text) };
}

/** The item within other text. */
export function itsQuotes({ quotes }: Wanted): Rule {
  const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);
  const spellings = [...new Set(quotes.flatMap((quote) => [escaped(escaped(quote)), escaped(quote), quote]))];
  return { text: (text) => spellings.reduce((rest, spelling) => rest.replaceAll(spelling, ERASED), text) };
}
