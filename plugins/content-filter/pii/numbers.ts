/** Card numbers, US social security numbers and phone numbers, told by their shape and the words before them. */

import type { Candidate } from './candidate.ts';

const NUMBER =
  /(?:(?<=\\[nt])|(?<![\w.+/%$-]))[+(]{0,2}\d(?:(?:[ .\u2010-\u2013-]|\) ?|[ -]?\(|\)-|(?<=\b0\d{1,4})\/)?\d){6,18}(?:x\d{1,5})?(?![\w%]|[.-]\d)/g;

/** Shapes that hold even with another number beside them, which `NUMBER` would take in. */
const FIXED_SHAPE = /(?<![\w.+/%$-])(?:\d{4}(?:[ -]\d{4}){3}|\d{3}-\d{2,3}-\d{4}|\d{15,16})(?![\w%]|[.-]\d)/g;

const CARD_ISSUER =
  /^(?:4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7]|35|6\d)\d{14,17}|(?:3[47]|1800|2131)\d{11,13}|3[0689]\d{12})$/;
const CARD_GROUPS = /^\d{4}([ .-])(?:\d{4}\1\d{4}\1\d{1,4}(?:\1\d{3})?|\d{6}\1\d{4,5})$/;
const CARD_CUE = /card|\b(?:visa|amex|cc|ccn|pan|credit|debit|maestro)\b/i;
const SSN = /^(?!000|666)\d{3}([ .-]?)(?!00)\d\d\1(?!0000)\d{4}$/;
const SSN_CUE =
  /(?<![a-z])(?:ssn|social[ _-]?(?:security|num|insurance)|(?:my|his|her) social\b|ss#|tax ?(?:payer )?id)/i;
const NORTH_AMERICAN = /^(?:(?:\+?|00)1[ .-]?)?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}([.-])\d{3}\1)\d{4}$/;
const INTERNATIONAL = /^\(?\+[1-9]/;
const NATIONAL =
  /^(?:\(0\d{1,4}\) ?\d{3,4}[ -]?\d{3,4}|0[1-9]\d{0,3}([ -])\d{3,4}\1\d{3,4}|0[1-9](?:[ .]\d\d){4}|0[1-9]\d{2,3}[ -]\d{6,7}|[2-9]\d\d [2-9]\d\d \d{4})$/;
const PHONE_CUE =
  /phone|電話|电话|телефон|(?<![a-z])(?:tel|t[eé]l[eé]fon\w*|téléphone|handy|m[oó]vil|celular|kontakt|mob|ph|landline|number to call|mobile|cell|fax|whatsapp|sms|dial|hotline|(?:call|text|reach|contact|ring|message)(?:ed|ing)? (?:me|us|him|her|them|\w+ (?:\w+ )?(?:at|on)|at|on)|(?:contact|my|his|her) (?:number|no)|(?:call|contact|text)\W{0,4}$)(?![a-z])/i;
const NOT_A_PHONE =
  /^(?:\d{4}([.-])\d\d?\1\d\d?|\d\d?([.-])\d\d?\2\d{4})(?: |$)|^\d{1,3}(?:\.\d{1,3}){3}$|^\+?\d+\.\d+$/;
const OTHER_NUMBER =
  /\b(?:order|invoice|tracking|isbn|sku|serial|imei|version|part|timestamp|id|account|ticket|ref|reference)(?: (?:number|no|id))?(?: is)?\W{0,4}$/i;
/** Five such groups in a row are a table, not a card. */
const TABLE_ROW = /\d{4}(?: \d{4}){4}/;
const UNIT = /^ (?:bytes|bits|[kmg]i?b|ms|seconds|times|rows|pixels|euros|dollars)\b/i;
const CUE_REACH = 48;
const LONGEST_HEADER = 300;
/** A longer number that is labelled so, in the format of another country. */
const OTHER_SOCIAL_NUMBER = /^\d[\d .-]{7,18}\d$/;
const AS_LABEL = /(?:ssn|social[ _-]?(?:security|insurance)?[ _-]?(?:number|num|no))(?: is)?\W{0,6}$/i;

export function* numbersIn(text: string, lineBefore: (at: number) => string): Generator<Candidate> {
  for (const { index, 0: match } of [...text.matchAll(NUMBER), ...text.matchAll(FIXED_SHAPE)]) {
    // An opening bracket that is not closed belongs to the sentence.
    const skip = match.startsWith('(') && !match.includes(')') ? 1 : 0;
    const written = match
      .slice(skip)
      .replace(/x\d+$/, '')
      .replace(/[\u2010-\u2013]/g, '-');
    const digits = written.replace(/\D/g, '');
    if (/^(\d)\1+$/.test(digits) || TABLE_ROW.test(text.slice(Math.max(0, index - 5), index + match.length + 5)))
      continue;
    if (UNIT.test(text.slice(index + match.length, index + match.length + 12))) continue;
    const own = lineBefore(index);
    const line = isCell(text, index, match) ? columnName(text, own) : own || labelAbove(text, index);
    const before = line.slice(-CUE_REACH);
    const found = asCard(written, digits, before) ?? asSsn(written, line) ?? asPhone(written, digits, before);
    if (found) yield { ...found, range: [index + skip, index + match.length] };
  }
}

/** In a form, the value may stand on the line below its label. */
function labelAbove(text: string, at: number): string {
  return /([\p{L} ]{2,30}:)(?:\r?\n|\\n)$/u.exec(text.slice(Math.max(0, at - 34), at))?.[1] ?? '';
}

function isCell(text: string, at: number, value: string): boolean {
  return text.charAt(at - 1) === ',' && /^(?:[,\r\n]|$)/.test(text.charAt(at + value.length));
}

/** In a text that is a CSV table, a cell's label is in the first line. */
function columnName(text: string, lineBefore: string): string {
  const [header = ''] = text.slice(0, LONGEST_HEADER).split('\n', 1);
  return header.split(',')[lineBefore.split(',').length - 1] ?? lineBefore;
}

type Found = Omit<Candidate, 'range'> | undefined;

function asCard(written: string, digits: string, before: string): Found {
  const grouped = CARD_GROUPS.test(written);
  if (digits.length < 12 || (!grouped && written !== digits)) return undefined;
  const what = 'a payment card number';
  const cued = CARD_CUE.test(before);
  const [issued, valid] = [CARD_ISSUER.test(digits), passesLuhn(digits)];
  if (issued && valid && (cued || !OTHER_NUMBER.test(before))) {
    return { what, confidence: cued || grouped ? 95 : 70, evenInSoftware: cued && !isTestCard(digits) };
  }
  // A mistyped number still gives most of the card away.
  return cued && (issued || valid) ? { what, confidence: 55, evenInSoftware: false } : undefined;
}

/** Payment providers' test numbers are made of very few digits. */
function isTestCard(digits: string): boolean {
  return new Set(digits).size <= 4;
}

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const value = Number(digits.charAt(digits.length - 1 - place)) * (place % 2 === 0 ? 1 : 2);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

function asSsn(written: string, before: string): Found {
  const what = 'a social security number';
  if (!SSN.test(written)) {
    const isLabelled = OTHER_SOCIAL_NUMBER.test(written) && AS_LABEL.test(before);
    return isLabelled ? { what, confidence: 65, evenInSoftware: false } : undefined;
  }
  if (SSN_CUE.test(before)) return { what, confidence: 95, evenInSoftware: written !== '123-45-6789' };
  return written.includes('-') && !OTHER_NUMBER.test(before)
    ? { what, confidence: 70, evenInSoftware: false }
    : undefined;
}

function asPhone(written: string, digits: string, before: string): Found {
  if (digits.length > 15 || /\/.*\//.test(written) || NOT_A_PHONE.test(written) || OTHER_NUMBER.test(before))
    return undefined;
  // An added line of a diff.
  if (before === '' && written === `+${digits}`) return undefined;
  const cued = PHONE_CUE.test(before);
  const shaped = digits.length >= 9 && [NORTH_AMERICAN, INTERNATIONAL, NATIONAL].some((shape) => shape.test(written));
  if (!cued && !shaped) return undefined;
  return { what: 'a phone number', confidence: cued && shaped ? 90 : 65, evenInSoftware: false };
}
