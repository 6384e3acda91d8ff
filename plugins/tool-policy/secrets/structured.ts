/** Secrets that are known by what surrounds them. */

import { entropy, looksGenerated, looksLikePassword, type Secret } from './judging.ts';
import { isSampleToken } from './vendors.ts';

const KEY_HEADER = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----|PuTTY-User-Key-File-\d/g;
const KEY_WINDOW = 1200;
const URL_PASSWORD = /:\/\/[^\s:/@'"`]{0,100}:([^\s/@'"`]{3,200})@([\w.-]{1,100})/g;
const URL_TOKEN = /:\/\/(\w{32,100})(?::x-oauth-basic|:)?@(?![\w.-]{0,60}sentry)/g;
const SCHEME = /\b(Bearer|bearer|Basic|Token|token|ApiKey|SSWS|OAuth|Bot) ([\w+/.~-]{12,2000}={0,2})(?![\w(])/g;
/** What comes before a password that has no name of its own. */
const BEFORE_PASSWORD = [
  /--(?:password|token|api-key|secret) |sshpass -p ?|(?:docker|az) login [^\n]{0,80}?-p |ConvertTo-SecureString /,
  /mysql(?:dump|admin)? [^\n|;&]{0,80}?-p|redis-cli [^\n|;&]{0,80}?-a |curl [^\n]{0,200}?(?:-u|--user) ["']?[\w.@-]{1,60}:/,
  /mongo(?:sh|dump|restore)? [^\n|;&]{0,80}?-p |(?:sqlcmd|bcp) [^\n|;&]{0,80}?-P |(?:root|bind)pw[ \t]{1,20}/,
  /echo ["']?\w{1,32}:(?=\S{6,200} ?\| ?(?:sudo )?chpasswd)/,
  // A key that is given straight to a cipher
  /createHmac\(["']\w{3,10}["'], ?(?=["'])|(?:Fernet|hmac\.new|AES\.new)\(b?(?=["'])/,
  /IDENTIFIED BY |(?:WITH|ENCRYPTED|LOGIN) PASSWORD /,
  // The argument after a user's name, or after the claims of a web token
  /(?:\.login|auth=|BasicAuth|Credentials?)\(["'][^"'\n]{1,60}["'], ?(?=["'])/,
  /(?:getConnection|mysqli?_connect)\([^,\n]{1,120}, ?["'][^"'\n]{1,60}["'], ?(?=["'])|jwt\.(?:sign|verify|encode)\(\w{1,30}, ?(?=["'])/,
];
const OPTION = new RegExp(
  String.raw`(?:${BEFORE_PASSWORD.map(({ source }) => source).join('|')})["']?([^\s"';]{6,200})`,
  'g',
);

/** A header alone is code that handles keys. It takes key material after it. */
export function* privateKeysIn(text: string): Generator<Secret> {
  for (const { 0: header, index } of text.matchAll(KEY_HEADER)) {
    const start = index + header.length;
    const [block = ''] = text.slice(start, start + KEY_WINDOW).split('-----', 1);
    const lines = block.match(/[A-Za-z0-9+/]{40,}/g) ?? [];
    const material = lines.join('');
    const isElided = material.length < 200 && /\.\.\.|…/.test(block);
    if (lines[0] && material.length >= 60 && entropy(material) > 4 && !isElided)
      yield { what: 'a private key', value: lines[0], confidence: 98 };
  }
}

export function* urlPasswordsIn(text: string): Generator<Secret> {
  for (const [, value = '', host = ''] of text.matchAll(URL_PASSWORD)) {
    const isExample = /(?:^|\.)(?:example\.\w+|example|test|invalid)$|^host(?:name)?$/.test(host);
    if (!isExample && looksLikePassword(value.replace(/%[\dA-F]{2}/gi, '')))
      yield { what: 'a password in a URL', value, confidence: 80 };
  }
  for (const [, value = ''] of text.matchAll(URL_TOKEN)) {
    if (looksGenerated(value)) yield { what: 'a token in a URL', value, confidence: 80 };
  }
}

export function* headerCredentialsIn(text: string): Generator<Secret> {
  for (const [, scheme, value = ''] of text.matchAll(SCHEME)) {
    const isReal =
      scheme === 'Basic' ? isRealLogin(value) : value.length >= 20 && looksGenerated(value) && !isSampleToken(value);
    if (isReal) yield { what: 'a credential in a header', value, confidence: 80 };
  }
}

export function* commandPasswordsIn(text: string): Generator<Secret> {
  for (const [, value = ''] of text.matchAll(OPTION)) {
    if (looksLikePassword(value)) yield { what: 'a password in a command or a call', value, confidence: 65 };
  }
}

function isRealLogin(encoded: string): boolean {
  const [, password] = /^[!-9;-~]*:([ -~]+)$/.exec(Buffer.from(encoded, 'base64').toString('latin1')) ?? [];
  return password !== undefined && !password.includes(' ') && looksLikePassword(password);
}
