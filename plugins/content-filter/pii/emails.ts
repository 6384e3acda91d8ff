import type { Candidate } from './candidate.ts';

// It starts at the @, which is rare, and looks back from there.
const EMAIL =
  /@(?<=(?<![\p{L}\d._%+-])([\p{L}\d._%+-]{1,64})@)((?:[\p{L}\d-]{1,63}\.){1,6}\p{L}{2,24})(?![\p{L}\d(])/gu;

const FILE_ENDING =
  /\.(?:png|jpe?g|gif|svg|webp|[cm]?[jt]sx?|json|css|html|patch|tgz|service|socket|target|timer|lock)$/i;
const NOBODY = /^(?:git|root|no-?reply|do-?not-?reply)$/i;
const PLACEHOLDER =
  /^(?:user(?:name)?\d?|you|your[._-]?(?:name|email)?|me|name|e-?mail|foo|bar|test\d?|example|someone|[a-z])@(?:example|test|domain|host|foo|bar|[a-z])\./i;
const GIVEN_AS_REAL =
  /\b(?:my|his|her|their) e-?mail|\b(?:contact|reach|e-?mail|send|write)\b.{0,20} (?:at|to|is) $|\b(?:contact|e-?mail):? $/i;
const NOWHERE =
  /(?:^|\.)(?:noreply\.github\.com|openssh\.com|libssh\.org|gserviceaccount\.com|local|localhost|internal|invalid)$/i;
/** Part of a URL or a connection string. */
const IN_URL = /(?::\/\/[^\s/]*|\b(?:ssh|scp|rsync|sftp) (?:\S+ ){0,4})$/;
const EXAMPLE = /\b(?:for example|e\.g\.)/i;
/** Those who sign their work have published their address. Agents name their own user in a reminder. */
const ATTRIBUTION =
  /\b(?:authors?|maintainers?|committer|contributors?|copyright|\w+-by|(?:written|contributed|reported|patch|maintained|packaged) by|thanks to|user\.email|user's email address is)\b|\(c\)|©|^ -- |^\d{4}-\d\d-\d\d {2}/i;
/** `Jo Doe <address>` as git writes it: on a line of its own, after a date, or after "fixed by". */
const SIGNATURE = /(?:^[\s*#/-]{0,12}|\d{4} {2}|(?:ed by|[.,] |\w - ) ?)(?:\p{Lu}[\p{L}.'-]{0,24} {1,20}){2,4}[<(]$/u;
const PACKAGE_MANIFEST = /"(?:author|contributors|maintainers)\\?":/;
/** A field of a record: `"email": "…"`, or a cell of a table. */
const IN_RECORD = /e-?mail(?:_?address)?\\?["']: ?\\?["']$|\w,"?$/i;
const PERSONAL_HOST = /^(?:gmail|yahoo|hotmail|outlook|icloud|aol|protonmail|proton|live|gmx|qq)\./i;
/** Spelt out to get past scrapers: `jo [at] firma [dot] de`. */
const SPELT_OUT = /[[(]at[\])](?<=([\w.+-]{2,40} ?)....) ?[\w-]{2,40}(?:\.| ?[[(]dot[\])] ?| dot )[a-z]{2,10}\b/gi;
/** With no brackets, only a webmail host tells it from a sentence: `jo at gmail dot com`. */
const IN_WORDS =
  / at (?=gmail|yahoo|hotmail|outlook|icloud|aol|proton|gmx)(?<!\b(?:look|looking|account|address|mail|is|it|in|up) at )(?<=([\w.+-]{2,40}) at )\w{3,10} dot [a-z]{2,3}\b/gi;

export function* speltOutEmailsIn(text: string, lineBefore: (at: number) => string): Generator<Candidate> {
  for (const { index, 0: rest, 1: local = '' } of [...text.matchAll(SPELT_OUT), ...text.matchAll(IN_WORDS)]) {
    const start = index - local.length;
    const confidence = ATTRIBUTION.test(lineBefore(start)) ? 25 : 60;
    yield { what: 'an email address', range: [start, index + rest.length], confidence, evenInSoftware: false };
  }
}

export function* emailsIn(text: string, lineBefore: (at: number) => string): Generator<Candidate> {
  let isManifest: boolean | undefined;
  for (const { index, 0: match, 1: rawLocal = '', 2: host = '' } of text.matchAll(EMAIL)) {
    // In JSON, a line break is a backslash and a letter.
    const local = text.charAt(index - rawLocal.length - 1) === '\\' ? rawLocal.slice(1) : rawLocal;
    if (!/[\p{L}\d]$/u.test(local) || NOBODY.test(local) || NOWHERE.test(host) || FILE_ENDING.test(host)) continue;
    const start = index - local.length;
    const before = lineBefore(start);
    if (IN_URL.test(before) || (PLACEHOLDER.test(local + match) && !GIVEN_AS_REAL.test(before))) continue;
    yield {
      what: 'an email address',
      range: [start, index + match.length],
      confidence: [ATTRIBUTION, SIGNATURE, EXAMPLE].some((excuse) => excuse.test(before)) ? 25 : 75,
      evenInSoftware:
        PERSONAL_HOST.test(host) && IN_RECORD.test(before) && !(isManifest ??= PACKAGE_MANIFEST.test(text)),
    };
  }
}
