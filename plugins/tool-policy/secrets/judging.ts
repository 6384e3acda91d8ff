/** Tells a value that was generated from one that a person wrote. */

export interface Secret {
  what: string;
  value: string;
  confidence: number;
}

/** For each letter from a to z, the letters that commonly follow it in English words and in identifiers. */
const FOLLOWERS =
  `bcdfgiklmnprstuvwxy aeijlorsuy acehiklorstuy abdeilorsuy abcdefgilmnpqrstvwxy aefilortuy aeghilnorsu aeiortu
  abcdefglmnoprstvxz aeosu aeis adeilostuy abdeilmopsuy acdefgiklnopstuvy abcdfgiklmnoprstuvwx aehiloprstu lu
  acdegiklmnorstuvy acehiklmopqstuwy acehiloprstuy abcdefgilmnprst aeio aehinors aceipt eilmnopst aeio`.split(/\s+/);

const PLACEHOLDER_WORD =
  /example|sample|dummy|fake|placeholder|redacted|change[_-]?(?:me|this|it)|replace|insert|your|mock|foobar|invalid|notreal|not[_-]a|deadbeef|xxxx|\*\*\*|\.\.\.|…|[_-]here/i;
const RUN = /(.)\1{5}|012345|123456|234567|654321|abcdef|a1b2c3|abc123|qwerty|asdfg/i;

export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER_WORD.test(value) || RUN.test(value);
}

/** A variable, a template, a format or a call. */
export function isReference(value: string): boolean {
  return (
    /^[$%<{[(@#!&*\\]|\$[{(]|\{\{|#\{|%[(s]|<\w+>|\{\w*\}|\w\(.*\)/.test(value) &&
    !/^[$%@#!&*](?=.*\d)(?=.*[a-z])(?=.*[A-Z])[^{(]+$/.test(value)
  );
}

/** The share of neighbouring characters that would be odd in words: near 0 for names, and about 0.6 for random text. */
export function oddness(value: string): number {
  let odd = 0;
  let pairs = 0;
  for (const [part] of value.matchAll(/[a-z\d]{2,}/gi)) {
    for (let at = 1; at < part.length; at++) {
      pairs++;
      if (isOdd(part.charAt(at - 1), part.charAt(at), part.slice(at + 1, at + 3))) odd++;
    }
  }
  return odd / Math.max(pairs, 1);
}

function isOdd(first: string, second: string, ahead: string): boolean {
  const [isDigit, isNextDigit] = [first <= '9', second <= '9'];
  if (isDigit || isNextDigit) return isDigit !== isNextDigit;
  // A capital starts a new word in camel case.
  if (first >= 'a' && second < 'a') return !/^[a-z]{2}/.test(ahead);
  return !FOLLOWERS[first.toLowerCase().charCodeAt(0) - 97]?.includes(second.toLowerCase());
}

/** Bits for each character. */
export function entropy(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...counts.values()].reduce((sum, count) => sum - (count / value.length) * Math.log2(count / value.length), 0);
}

export function looksGenerated(value: string): boolean {
  return oddness(value) >= 0.3 && entropy(value) >= Math.min(3, Math.log2(value.length) - 0.6) && !isPlaceholder(value);
}

/** A password may be words, so long as they are not about passwords or tests. */
export function looksLikePassword(value: string): boolean {
  if (value.length < 6 || new Set(value).size < 4 || isPlaceholder(value) || isReference(value)) return false;
  if (
    /p[a@4][s$5]{2}|pwd|s[e3]cr[e3]t|test|admin|root|user|demo|hunter2|default|postgres|mysql|guest|token|wrong|foo|1234|^(?:utf|sha|md5|base64)/i.test(
      value,
    )
  )
    return false;
  return (
    (/\d/.test(value) && /[a-z]/i.test(value) && value.length >= 8) ||
    (/^[^_\-./ ]+$/.test(value) && oddness(value) >= (value.length >= 12 ? 0.35 : 0.4))
  );
}
