import { isPlaceholder, looksGenerated, type Secret } from './judging.ts';

const WORD = String.raw`[\w-]`;
const ALNUM = '[A-Za-z0-9]';
const HEX = '[a-f0-9]';

/** What it is, the prefix, and the random part. Every length is bounded, which keeps the scan linear. */
const FORMATS: [what: string, prefix: string, body: string][] = [
  ['an AWS access key', 'AKIA|ASIA|ABIA|ACCA', '[A-Z0-9]{16}'],
  ['an Amazon Bedrock key', 'ABSK', '[A-Za-z0-9+/]{100,300}'],
  ['an Amazon Bedrock key', 'bedrock-api-key-', '[A-Za-z0-9+/]{100,3000}'],
  ['an Azure DevOps token', '', `${ALNUM}{75,76}AZDO${ALNUM}{4,5}`],
  ['a Cloudflare key', String.raw`v1\.0-${HEX}{24}-`, `${HEX}{146}`],
  ['a 1Password key', 'A3-', '[A-Z0-9]{6}-[A-Z0-9-]{11,12}(?:-[A-Z0-9]{5}){3}'],
  // Its header in base64, as Kubernetes stores it.
  [
    'a private key',
    'LS0tLS1CRUdJTiB(?:SU0EgUFJJVkFURS|QUklWQVRF|FQyBQUklWQVRF|PUEVOU1NIIFBSSVZB)',
    '[A-Za-z0-9+/]{100,6000}',
  ],
  ['a GitHub token', 'gh[pousr]_', `${ALNUM}{36,255}`],
  ['a GitHub token', 'github_pat_', String.raw`\w{70,255}`],
  ['a GitLab token', 'gl(?:pat|ptt|rt|dt|ft|oas|cbt|soat|agent)-|GR1348941', `${WORD}{20,255}`],
  ['an Anthropic key', 'sk-ant-[a-z]{3,5}\\d\\d-', `${WORD}{40,255}`],
  ['an OpenRouter key', 'sk-or-v1-', `${HEX}{64}`],
  ['an OpenAI key', 'sk-(?:proj|svcacct|admin)-', `${WORD}{40,255}`],
  ['a model provider’s key', 'sk-|gsk_|xai-|pplx-|r8_|hf_|api_org_', `${ALNUM}{32,100}`],
  ['a service’s key', 'nvapi-|tvly-|pcsk_|lsv2_(?:pt|sk)_', `${WORD}{32,100}`],
  ['a Google API key', 'AIza', `${WORD}{35}`],
  ['a Google OAuth secret', String.raw`GOCSPX-|ya29\.|1//0`, `${WORD}{28,300}`],
  ['a Stripe key', '[sr]k_(?:live|test|prod)_|whsec_', `${ALNUM}{24,200}`],
  ['a Slack token', String.raw`(?:xox[abeoprs]|xapp)-(?:\d{1,14}-){1,3}`, `${WORD}{20,200}`],
  ['a Slack webhook', String.raw`hooks\.slack\.com/(?:services|workflows)/(?:\w{8,14}/){2,3}`, `${ALNUM}{18,40}`],
  ['a Discord webhook', String.raw`discord(?:app)?\.com/api/webhooks/\d{17,20}/`, `${WORD}{60,80}`],
  ['a Telegram bot token', String.raw`(?:bot)?\d{8,10}:AA`, `${WORD}{33}`],
  ['an npm token', 'npm_', `${ALNUM}{36}`],
  ['a PyPI token', 'pypi-AgE', `${WORD}{50,400}`],
  ['a RubyGems key', 'rubygems_', `${HEX}{48}`],
  ['a NuGet key', 'oy2', '[a-z0-9]{43}'],
  ['a Docker token', 'dckr_[po]at_', `${WORD}{27,40}`],
  ['a SendGrid key', String.raw`SG\.`, String.raw`${WORD}{22}\.${WORD}{43}`],
  ['a Twilio key', 'SK', `${HEX}{32}`],
  ['a crates.io token', 'cio', `${ALNUM}{32}`],
  ['a Mailgun key', 'key-', `${HEX}{32}`],
  ['a Brevo key', 'xkeysib-', `${HEX}{64}-${ALNUM}{16}`],
  ['a Shopify token', 'shp(?:at|ca|pa|ss)_', '[a-fA-F0-9]{32}'],
  ['a Square token', 'sq0(?:atp|csp)-', `${WORD}{22,43}`],
  ['a Facebook token', 'EAA[CM]', `${ALNUM}{80,400}`],
  ['a DigitalOcean token', 'do[opr]_v1_', `${HEX}{64}`],
  ['a Databricks token', 'dapi', `${HEX}{32}`],
  ['an Alibaba Cloud key', 'LTAI', `${ALNUM}{12,20}`],
  ['a Vault token', String.raw`hv[sbr]\.`, `${WORD}{24,300}`],
  ['a Terraform token', String.raw`atlasv1\.`, `${WORD}{60,90}`],
  ['a Doppler token', String.raw`dp\.(?:pt|ct|sa|st(?:\.\w{2,35})?)\.`, `${ALNUM}{40,44}`],
  ['an Atlassian token', 'ATATT3|ATCTT3', `${WORD}{100,300}`],
  ['a Grafana token', 'glsa_|glc_|eyJrIjoi', String.raw`[\w+/]{32,400}`],
  ['a Sentry token', 'sntry[su]_', String.raw`[\w+/=]{60,300}`],
  ['a New Relic key', 'NRAK-|NRII-', `${WORD}{27,32}`],
  ['a Postman key', 'PMAK-', `${HEX}{24}-${HEX}{34}`],
  [
    'a service’s token',
    'lin_api_|ntn_|pul-|sbp_|sb_secret_|nfp_|figd_|pscale_(?:tkn|pw|oauth)_|tskey-[a-z]{3,6}-|sq[upa]_|CFPAT-|fo1_|AKCp|HRKU-|bkua_',
    `${WORD}{30,100}`,
  ],
  ['a Mailchimp key', '', String.raw`${HEX}{32}-us\d{1,2}`],
  ['a Mapbox token', String.raw`sk\.eyJ${WORD}{20,300}\.`, `${WORD}{20,30}`],
  ['a Dynatrace token', String.raw`dt0[a-z]\d\d\.[A-Za-z0-9]{8,24}\.`, `${ALNUM}{64}`],
  ['an Airtable token', String.raw`pat${ALNUM}{14}\.`, `${HEX}{64}`],
  ['a Discord bot token', String.raw`[MNO]${ALNUM}{23,25}\.${WORD}{6}\.`, `${WORD}{27,38}`],
  ['a Dropbox token', String.raw`sl\.(?:u\.)?`, `${WORD}{130,1500}`],
  ['a Firebase server key', `AAAA${WORD}{7}:APA91b`, `${WORD}{100,180}`],
  ['an X bearer token', 'A{21}', `${ALNUM}{8,70}%[A-Za-z0-9%]{30,100}`],
  ['a Braintree token', String.raw`access_token\$(?:production|sandbox)\$[a-z0-9]{16}\$`, `${HEX}{32}`],
  ['a Teams webhook', String.raw`IncomingWebhook/`, `${HEX}{32}`],
  ['a webhook', String.raw`hooks\.zapier\.com/hooks/catch/\d{4,12}/`, `${ALNUM}{6,12}`],
  ['a Microsoft Entra secret', String.raw`[\w~.]{3}\dQ~`, String.raw`[\w~.-]{31,34}`],
  ['a 1Password token', 'ops_eyJ', String.raw`[\w+/]{100,2000}`],
  ['a Resend key', `re_${ALNUM}{8}_`, `${ALNUM}{24}`],
  ['a Flutterwave key', 'FLWSECK(?:_TEST)?-', `${HEX}{12,32}`],
  ['a Yandex Cloud key', 'AQVN|y0_', `${WORD}{35,60}`],
  ['a Tencent Cloud key', 'AKID', `${ALNUM}{32}`],
  ['an Amazon MWS token', String.raw`amzn\.mws\.`, '[a-f0-9-]{36}'],
  [
    'a service’s token',
    String.raw`EZ[AT]K|pn[ub]_|rdme_|sgp_|CLOJARS_|p8e-|tfp_|dnkey-|fm[12][ar]?_|hrku-|rpa_|wandb_v1_|CCIPAT_|ATBB|BBDC-|cmVmdGtu|xoxe\.xox[bp]-\d-|fio-u-|sk\.[a-z]{2,4}\.|PSK[a-z]|pat-(?:na|eu)\d-|ico-|gl(?:imt|ffct|wt)-`,
    `${WORD}{25,300}`,
  ],
  // The habit of most newer services: their name, a word for the kind of key, and the random part.
  [
    'a service’s key',
    '(?!p[ku]b?_)(?:[a-z]{2,12}[_-]){1,2}(?:live|test|prod|sk|pat|api|apikey|secret|token)[_-]|secret_|sk_',
    `${ALNUM}${WORD}{27,200}`,
  ],
  ['an age key', 'AGE-SECRET-KEY-1', '[A-Z0-9]{58}'],
  ['a signed web token', String.raw`eyJ${WORD}{12,300}\.eyJ${WORD}{12,4000}\.`, `${WORD}{20,700}`],
];

/** One pass finds the candidates. Groups would slow that down, so the format is told afterwards. */
const ANY = new RegExp(
  String.raw`\b(?:${FORMATS.map(([, prefix, body]) => `(?:${prefix})${body}`).join('|')})(?!${ALNUM})`,
  'g',
);
const EACH = FORMATS.map(([what, prefix, body]) => ({ what, format: new RegExp(`^(?:${prefix})(${body})$`) }));

const SHORTEST_KEY = 16;
/** Most long words are names and paths, which have neither. */
const MAY_BE_RANDOM = /\d|[A-Z]{2}/;
const IS_IN_KEY = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/[\w+/=.:$%~-]/.test(String.fromCharCode(code))),
);

/** A key covers one of every few positions, so only the words at those are looked at. */
export function vendorKeysIn(text: string): Secret[] {
  const isInKey = (at: number): boolean =>
    at >= 0 && at < text.length && IS_IN_KEY[Math.min(text.charCodeAt(at), 127)] === 1;
  const words: string[] = [];
  for (let at = 0; at < text.length; at += SHORTEST_KEY) {
    if (!isInKey(at)) continue;
    let start = at;
    while (isInKey(start - 1)) start--;
    while (isInKey(at)) at++;
    const word = at - start >= SHORTEST_KEY && text.slice(start, at);
    if (word && MAY_BE_RANDOM.test(word)) words.push(word);
  }
  return words.length > 0 ? [...keysAmong(words.join(' '))] : [];
}

function* keysAmong(text: string): Generator<Secret> {
  for (const { 0: value, index } of text.matchAll(ANY)) {
    // Inside base64, any prefix turns up by chance.
    if (/[A-Za-z0-9+/]{24}[+/]$/.test(text.slice(Math.max(0, index - 25), index)) && /^[A-Za-z0-9+/]+$/.test(value))
      continue;
    const { what = '', format } = EACH.find((each) => each.format.test(value)) ?? {};
    const body = format?.exec(value)?.[1] ?? '';
    if (!looksGenerated(body) || isWorded(body) || isSampleToken(value)) continue;
    yield { what, value, confidence: 95 };
  }
}

/** A file's name with a hash in it, such as `build-test-results-of-3f2a…`. */
function isWorded(body: string): boolean {
  return /(?:^|[_-])[a-z]{4,}[_-][a-z]{3,}[_-]/.test(body) && !/[A-Z]/.test(body);
}

/** Web tokens in manuals are about John Doe, or user 1234567890. */
export function isSampleToken(value: string): boolean {
  if (!value.startsWith('eyJ')) return false;
  const claims = Buffer.from(value.split('.')[1] ?? '', 'base64url').toString();
  return (
    /john doe|"joe"|"foo"|supabase-demo|"role":"anon"/i.test(claims) ||
    isPlaceholder(claims.replace(/"(?:iat|exp|nbf)":\d+/g, ''))
  );
}
