import { randomInt } from 'node:crypto';

/** No digits, on which agents retry, and no vowels, so that an id never spells a word that they react to. */
const LETTERS = 'bcdfghjkmnpqrstvwxz';
const LENGTH = 12;

export function newId(): string {
  return Array.from({ length: LENGTH }, () => LETTERS.charAt(randomInt(LETTERS.length))).join('');
}
