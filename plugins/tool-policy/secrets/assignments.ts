/** Values of no known format, judged by the name that they are given, by their randomness, and by their setting. */

import { entropy, isReference, looksGenerated, looksLikePassword, oddness, type Secret } from './judging.ts';
import { isSampleToken } from './vendors.ts';

/** What may stand between a name and its value. */
const OPERATORS = [
  // The default for a variable that is not set
  /["'\])]{0,2} (?:\|\||\?\?|or) (?=["'])/,
  // `=`, `:`, `=>`, `:=`, or a typed `=`. The value may be in a conversion, or on the next line
  /(?:\[\d{0,3}\]|["'`\]]{0,2})[ \t]{0,40}(?:: ?(?:&'static |Optional\[|&)?\w{3,8}[?\]]? ?=|=>|[:?]=|={1,3}|:)[ \t]{0,40}(?:(?:\[\]byte|[\w.]{0,30}(?:64String|64decode|Bytes|fromhex|from))\((?=b?["'])|[>|]-?\r?\n {1,40}|\r?\n[ \t]{1,40}(?=["'][^\s"']{16,600}["'](?!:)))?/,
  // A pair of fields in YAML or JSON, or of elements in XML
  /["']?,?\s{1,40}"?value"?: ?|" (?:\w{1,10}:)?value=|<\/key>\s{0,40}<string>|"?>(?:<!\[CDATA\[)?/,
  // R, Visual Basic, a Ruby symbol, and an element named for its value
  /(?: <- | As String = |(?<=:\w{1,40}), | value=)(?=["'])/,
  // A variable's default in Terraform
  /" \{\s{1,20}(?:(?:type|sensitive) {1,12}= \w{1,10}\s{1,20}){0,2}default {1,12}= (?=")/,
  // Arguments, prose, and files such as a Dockerfile or .netrc
  /["'], {0,20}(?=["'])|\((?=["'])| is:? |[ \t]{1,20}(?=["']|[\w+/-]{16})/,
];
const NAMED = new RegExp(
  String.raw`(?:key|token|secret|pass|pwd|pw(?<=[_"' ]pw)|psk|credential|auth|bearer|salt|appid|sessionid|_pat\b|sig\b)[\w.-]{0,30}(?:${OPERATORS.map(({ source }) => source).join('|')})`,
  'gi',
);
const VALUE = /(?:[bu@]?(["'`])([^\s"'`]{6,600})\1|([^\s"'`,;&<>()[\]{}\\]{6,600})(?![^\s,;&<"'`}\\\]]))/y;
const NAME_START = /(?:(?:api|secret|access|private) )?[\w.-]{0,40}$/i;

const PASSWORD = /(?:^| )(?:\w*password|passwd|passphrase|pass|pwd?|psk)$/;
const SECRET =
  /(?:secret|token|credentials?|(?:^| )(?:auth|appid|j?sessionid|bearer|pat)|authorization|(?:auth|secure|nonce|in) salt|(?:api|access|secret|private|priv|auth|app|application|client|consumer|master|signing|encryption|license|subscription|account|admin|service|session|shared|hmac|jwt|aes|write) ?key|key (?:base|data))$/;
/** The telling word is not the last, as in `token_for_ci`. */
const ABOUT_A_SECRET = /(?:^| )(?:secret|token|password|api ?key)(?: |$)/;
/** The last word says that the value only describes a secret. */
const DESCRIBES =
  / (?:ids?|name|url|uri|hash|digest|sha|md|checksum|fingerprint|address|addr|path|file|type|version|arn|ref|prefix|pattern|regex|hint|salt|signature|contract|uuid|guid)(?: \d+)?$/;
const NOT_SECRET =
  /(?:^| )(?:public|pub|publishable|site|page|next|continuation|sync|cursor|csrf|xsrf|idempotency|cache|hashed|encrypted|cancel|resume|example|sample|dummy|fake|mock|invalid|wrong|expected)(?: |$)/;
/** Keys of maps, tables and stores, and those that are published. */
const PLAIN_KEY =
  /(?:^|(?:^| )(?:primary|foreign|partition|sort|row|object|s3|hash|index|unique|lookup|storage|item|node|group|map|message|translation|recv|gpg|pgp|host|ssh|entry|record|data|test|the|a|of|project|flag|routing|dedupe?|lock|file|asset|websocket) )key$/;
const SUFFIX = / (?:\d+|value|str|string|hex|b64|base64|prod|production|live|dev|staging)$/;

const UNSURE = 60;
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
    if (!value || (bare && isCode(bare))) continue;
    if (!/\d/.test(value) && value.length < 8) continue;
    const name = NAME_START.exec(text.slice(Math.max(0, index - 40), index))?.[0] + (/^[\w.-]+/.exec(named)?.[0] ?? '');
    const confidence = confidenceOf(wordsOf(name), value, Boolean(quoted));
    // With only a space between them, a name and a value are told from prose by the value alone.
    const isLoose = /\w(?: is)?[ \t]+$/.test(named) && !quoted;
    if (confidence > (isLoose ? UNSURE : 0)) yield { what: 'a secret assigned to a name', value, confidence };
  }
}

/** Of a value without quotes: a member access, or a name, which has no digit and reads as words. */
function isCode(bare: string): boolean {
  if (/^[a-z_$][\w$]*(?:[?!]?\.[a-z_$][\w$]{0,24})+!?$/i.test(bare)) return true;
  return !/\d/.test(bare) && (bare.length < 10 || /[_.-]/.test(bare) || oddness(bare) < 0.45);
}

function confidenceOf(name: string, value: string, isQuoted: boolean): number {
  if (name === 'sig') return /^[A-Za-z\d%]{43,}%3D$/.test(value) ? 70 : 0;
  const isPassword = PASSWORD.test(name);
  const isSecret = SECRET.test(name);
  const isNamedKey = /(?:^| )key$/.test(name) && !PLAIN_KEY.test(name);
  const isNearSecret = ABOUT_A_SECRET.test(name) && !DESCRIBES.test(name);
  if (!isPassword && !isSecret && !isNearSecret && !/(?:^| )key$/.test(name)) return 0;
  if (NOT_SECRET.test(name) || NOT_A_KEY.test(value) || isSampleToken(value)) return 0;
  if (isReference(value) && !(isQuoted && isPunctuatedKey(value))) return 0;
  // Some services issue UUIDs, but under a bare `token` or `key` one is mostly an id.
  if (UUID.test(value)) return (isSecret || isPassword) && name !== 'token' && looksGenerated(value) ? UNSURE : 0;
  if (value.length >= 16 && looksGenerated(value)) {
    if (isPassword || isSecret) return 80;
    if ((isNamedKey || isNearSecret) && value.length >= 20 && /\d/.test(value)) return UNSURE;
    // Any map has keys, and a hexadecimal one is mostly a digest.
    return isQuoted && value.length >= 20 && /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w+/=-]+$/.test(value) ? UNSURE : 40;
  }
  const isIdentifier = /key|token|auth/i.test(value) || (!isQuoted && /^[a-z_]+\d{0,3}$/i.test(value));
  if (isPassword) return looksLikePassword(value) && !isIdentifier ? UNSURE : 0;
  const isShortKey = value.length >= 10 && /^[a-z\d]+$/i.test(value) && !isIdentifier && looksGenerated(value);
  return isSecret && isShortKey ? UNSURE : 0;
}

/** Django and WordPress make keys of all signs, so that a part of one may look like a variable. */
function isPunctuatedKey(value: string): boolean {
  return value.length >= 40 && entropy(value) > 4.6 && !/\$\{|\{\{/.test(value);
}

function wordsOf(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z\d])/g, '$1 $2').replace(/[_.-]+/g, ' ');
  return spaced.toLowerCase().trim().replace(SUFFIX, '');
}
