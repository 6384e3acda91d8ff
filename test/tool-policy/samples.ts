import { createHash } from 'node:crypto';

const UPPER = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
export const BASE62 = `${UPPER}${UPPER.toLowerCase()}0123456789`;
const HEX = '0123456789abcdef';

/** Made when the test runs, so that no scanner finds a secret in the repository. The same for the same seed. */
export function random(length: number, alphabet = BASE62, seed = 0): string {
  const bytes = createHash('shake256', { outputLength: length }).update(`${seed} ${length}`).digest();
  return Array.from(bytes, (byte) => alphabet[byte % alphabet.length]).join('');
}

export function sampleSecrets(seed: number): string[] {
  const any = (length: number, alphabet = BASE62) => random(length, alphabet, seed);
  const encoded = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');
  return [
    `AKIA${any(16, `${UPPER}234567`)}`,
    `ghp_${any(36)}`,
    `glpat-${any(20)}`,
    `sk-ant-api03-${any(93)}AA`,
    `sk-proj-${any(120)}`,
    `AIza${any(35)}`,
    `sk_live_${any(24)}`,
    `xoxb-${any(12, '0123456789')}-${any(13, '0123456789')}-${any(24)}`,
    `npm_${any(36)}`,
    `SG.${any(22)}.${any(43)}`,
    `${encoded({ alg: 'HS256', typ: 'JWT' })}.${encoded({ sub: any(12) })}.${any(43)}`,
    `-----BEGIN ${'RSA PRIVATE'} KEY-----\n${any(64)}\n${any(63)}\n`,
    `postgres://shop:${any(14)}@db.internal/shop`,
    `Authorization: Bearer ${any(40)}`,
    `Authorization: Basic ${btoa(`ann:${any(12)}`)}`,
    `aws_secret_access_key = ${any(40, `${BASE62}+/`)}`,
    `const apiKey: string = '${any(32, HEX)}';`,
    `{"client_secret": "${any(24)}"}`,
    `DB_PASSWORD=${any(12)}`,
    `<password>${any(12)}</password>`,
    `client.setAuthToken("${any(30)}")`,
    `https://api.internal/v1?access_token=${any(32, HEX)}&page=2`,
    `hubspot_api_key: "${any(32, HEX).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')}"`,
    `DATADOG_KEY=${any(32, HEX)}`,
    `acme_live_${any(32)}`,
    `${any(32, HEX)}-us12`,
    `- name: API_TOKEN\n  value: ${any(32)}`,
    `machine api.internal login ann password ${any(20)}`,
    `my api key is ${any(36)}, try it`,
    `https://${any(40, HEX)}@git.internal/shop.git`,
    `A3-${[6, 11, 5, 5, 5].map((length, at) => random(length, `${UPPER}23456789`, seed + at)).join('-')}`,
    `bedrock-api-key-${any(140)}`,
    `v1.0-${any(24, HEX)}-${any(146, HEX)}`,
    `${any(76)}AZDO${any(4)}`,
    btoa(`-----BEGIN ${'EC PRIVATE'} KEY-----\n${any(160)}`),
    `api_key: Optional[str] = "${any(32)}"`,
    `char secret[] = "${any(24)}";`,
    `secret = []byte("${any(32)}")`,
    `const key = process.env.API_KEY || '${any(32, HEX)}';`,
    `const SECRET =\n  '${any(48)}';`,
    `client_secret: >-\n  ${any(40)}`,
    `<string name="api_key">${any(32)}</string>`,
    `<password><![CDATA[${any(12)}]]></password>`,
    `export DB_PW=${any(12)}`,
    `GITHUB_PAT=${any(40, HEX)}`,
    `mysql -h db -u root -p${any(12)} shop`,
    `requests.get(url, auth=("deploy", "${any(14)}"))`,
    `jwt.sign(claims, '${any(32)}')`,
    `sshpass -p '${any(10)}' ssh host`,
    `variable "db_password" {\n  type    = string\n  default = "${any(16)}"\n}`,
    `api_key <- "${any(32)}"`,
    `Dim apiKey As String = "${any(32)}"`,
    `set :secret_token, '${any(64, HEX)}'`,
    `<ApiKey value="${any(32)}"/>`,
    `bindpw ${any(16)}`,
    `sqlcmd -U sa -P ${any(14)}`,
    `echo "app:${any(14)}" | chpasswd`,
    `createHmac('sha256', '${any(32)}')`,
  ];
}
