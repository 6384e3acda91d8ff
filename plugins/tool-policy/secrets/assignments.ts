/** Values of no known format, judged by the name that they are given, by their randomness, and by their setting. */

import { isReference, looksGenerated, looksLikePassword, type Secret } from './judging.ts';
import { isSampleToken } from './vendors.ts';

/** A telling word, the rest of its name, and an operator: `=`, `:`, `=>`, `:=`, a typed `=`, a comma or a bracket. */
const NAMED =
  /(?:key|token|secret|pass|pwd|credential|auth)[\w.-]{0,30}(?:["'`\]]{0,2}[ \t]{0,40}(?:: ?&?\w{3,8} ?=|=>|:=|={1,3}|:)[ \t]{0,40}|["'], ?(?=["'])|\((?=["'])|[ \t]{1,20}(?=")|" value=|>)/gi;
const VALUE = /(?:[bu@]?(["'`])([^\s"'`]{6,600})\1|([^\s"'`,;&<>()[\]{}\\]{6,600})(?![^\s,;&<"'`}\\]))/y;
const NAME_START = /[\w.-]{0,40}$/;

const PASSWORD = /(?:^| )(?:\w*password|passwd|passphrase|pass|pwd)$/;
const SECRET =
  /(?:secret|token|credentials?|(?:^| )auth|authorization|(?:api|access|secret|private|priv|auth|app|application|client|consumer|master|signing|encryption|license|subscription|account|admin|service|session|shared|hmac|jwt|aes|write) ?key|key (?:base|data))$/;
const NOT_SECRET =
  /(?:^| )(?:public|pub|publishable|site|page|next|continuation|sync|cursor|csrf|xsrf|idempotency|cache|hashed|encrypted|cancel|resume|example|sample|dummy|fake|mock|test|invalid|wrong|expected)(?: |$)/;
const SUFFIX = / (?:\d+|value|str|string|hex|b64|base64|prod|production|live|dev|staging)$/;

const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;
const NOT_A_KEY = new RegExp(
  [
    String.raw`^(?:sha\d{1,3}[-:]|\$\d\w?\$|\$argon|pbkdf2|ENC[[(]|ssh-|pk_|pk\.|phc_|arn:|urn:|data:|MFkw|MIIBIjAN|MIGfMA0|0x[\da-f]{1,40}$)`,
    String.raw`://|^\.{0,2}/[\w.-]+/|^~/|\.(?:json|pem|key|txt|ya?ml|[jt]s|html|png|crt|com|org)$|^v?\d+\.\d|^\^|\\|[^ -~]`,
  ].join('|'),
  'i',
);

export function* assignedSecretsIn(text: string): Generator<Secret> {
  for (const { 0: named, index } of text.matchAll(NAMED)) {
    VALUE.lastIndex = index + named.length;
    const [, , quoted, bare] = VALUE.exec(text) ?? [];
    const value = quoted ?? bare;
    // Unquoted and without a digit, or with a member access, it is code.
    if (!value || (bare && (!/\d/.test(bare) || /^[a-z_$][\w$]*(?:[?!]?\.[a-z_$][\w$]{0,24})+!?$/i.test(bare))))
      continue;
    if (!/\d/.test(value) && value.length < 8) continue;
    const name = NAME_START.exec(text.slice(Math.max(0, index - 40), index))?.[0] + (/^[\w.-]+/.exec(named)?.[0] ?? '');
    const confidence = confidenceOf(wordsOf(name), value, Boolean(quoted));
    if (confidence > 0) yield { what: 'a secret assigned to a name', value, confidence };
  }
}

function confidenceOf(name: string, value: string, isQuoted: boolean): number {
  const isPassword = PASSWORD.test(name);
  const isSecret = SECRET.test(name);
  if (!isPassword && !isSecret && !/(?:^| )key$/.test(name)) return 0;
  if (NOT_SECRET.test(name) || UUID.test(value) || NOT_A_KEY.test(value) || isReference(value) || isSampleToken(value))
    return 0;
  if (value.length >= 16 && looksGenerated(value)) {
    if (isPassword || isSecret) return 80;
    // Any map has keys, and a hexadecimal one is mostly a digest.
    return isQuoted && value.length >= 20 && /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w+/=-]+$/.test(value) ? 55 : 40;
  }
  const isIdentifier = /key|token|auth/i.test(value) || (!isQuoted && /^[a-z_]+\d{0,3}$/i.test(value));
  if (isPassword) return looksLikePassword(value) && !isIdentifier ? 60 : 0;
  return isSecret && value.length >= 10 && /^[a-z\d]+$/i.test(value) && !isIdentifier && looksGenerated(value) ? 55 : 0;
}

function wordsOf(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z\d])/g, '$1 $2').replace(/[_.-]+/g, ' ');
  return spaced.toLowerCase().trim().replace(SUFFIX, '');
}
