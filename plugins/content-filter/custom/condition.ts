/** The user's conditions. Every pattern runs on RE2, whose time is linear in the text whatever the pattern. */

import { RE2JS } from 're2js';

/** Every key that is given must hold. */
export interface Condition {
  keywords?: string[];
  regex?: string[];
  all?: Condition[];
  any?: Condition[];
  not?: Condition;
}

/** A condition that holds only through `not` has no range. */
export type Matcher = (text: string) => { range?: [number, number] } | undefined;

export const STRINGS = { type: 'array', minItems: 1, items: { type: 'string', minLength: 1 } };

/** `self` is the JSON pointer at which this schema is put. */
export function conditionSchema(self: string): object {
  const conditions = { type: 'array', minItems: 1, items: { $ref: self } };
  return {
    type: 'object',
    minProperties: 1,
    properties: { keywords: STRINGS, regex: STRINGS, all: conditions, any: conditions, not: { $ref: self } },
    additionalProperties: false,
  };
}

export function compileCondition({ keywords, regex, all = [], any, not }: Condition): Matcher {
  const parts = [
    keywords && keywordMatcher(keywords),
    regex && anyOf(regex.map(regexMatcher)),
    ...all.map(compileCondition),
    any && anyOf(any.map(compileCondition)),
    not && noneOf(compileCondition(not)),
  ].filter((part) => part !== undefined);

  return (text) => {
    let range: [number, number] | undefined;
    for (const part of parts) {
      const match = part(text);
      if (!match) return undefined;
      range ??= match.range;
    }
    return { range };
  };
}

function anyOf(matchers: Matcher[]): Matcher {
  return (text) => {
    for (const matcher of matchers) {
      const match = matcher(text);
      if (match) return match;
    }
    return undefined;
  };
}

function noneOf(matcher: Matcher): Matcher {
  return (text) => (matcher(text) ? undefined : {});
}

function regexMatcher(source: string): Matcher {
  const pattern = RE2JS.compile(source);
  return (text) => {
    // `test` is much the faster, and most texts do not match.
    if (!pattern.test(text)) return undefined;
    const matcher = pattern.matcher(text);
    return matcher.find() ? { range: [matcher.start(), matcher.end()] } : undefined;
  };
}

/** Whole words in any case. They are literals, on which JavaScript's own engine is linear too, and faster. */
function keywordMatcher(keywords: string[]): Matcher {
  const inWord = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d]`;
  const [opens, closes] = [new RegExp(`^${inWord}`, 'u'), new RegExp(`${inWord}$`, 'u')];
  const sources = keywords.map((keyword) => {
    const literal = keyword.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
    // The check of what comes before follows the literal, so that the search can skip ahead by its letters.
    const before = opens.test(keyword) ? `(?<!${inWord}${literal})` : '';
    return literal + before + (closes.test(keyword) ? `(?!${inWord})` : '');
  });
  const pattern = new RegExp(sources.join('|'), 'iu');
  return (text) => {
    const match = pattern.exec(text);
    return match ? { range: [match.index, match.index + match[0].length] } : undefined;
  };
}
