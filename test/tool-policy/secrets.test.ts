import { hash, randomUUID } from 'node:crypto';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { guardrail } from './judge.ts';
import { random, sampleSecrets } from './samples.ts';

const { text, call } = await guardrail('secrets');
const result = (content: string) => text(content, { stage: 'model.request', kind: 'tool_result' });

test.each(sampleSecrets(1).map((sample, at) => [at, sample] as const))(
  'sample %i is found, also inside a call',
  async (_, sample) => {
    expect(await result(`Output:\n${sample}\n`)).toMatchObject({ decision: 'block' });
    expect(await call('Write', { content: `Output:\n${sample}\n` })).toMatchObject({ decision: 'block' });
  },
);

test.each([
  `AKIA${'IOSFODNN7'}EXAMPLE`,
  `ghp_${'x'.repeat(36)}`,
  `sk-ant-api03-${'your-key-goes-here-'.repeat(3)}`,
  `pk_live_${random(24)}`,
  'api_key = "<YOUR_API_KEY>"',
  'password: ${{ secrets.DB_PASSWORD2 }}',
  'const token = process.env.GITHUB_TOKEN_V2;',
  'password = "password123"',
  'password = readPasswordFromTerminal',
  "apiKey: process.env.API_KEY || 'development'",
  "jwt.sign(claims, 'shhhhh')",
  "createHmac('sha256', 'a secret')",
  'mongo -u app -p "$PW"',
  'mysql -h db -u root -p shop2024db',
  `"secret":\n  "${random(20)}": true`,
  'secret = "test-secret-value-1"',
  'tokenType: "NoSubstitutionTemplateLiteral"',
  'password: "Enter your password"',
  'postgres://postgres:postgres@localhost/shop',
  'https://ann:${TOKEN}@git.internal/shop',
  'Authorization: Bearer $ACCESS_TOKEN',
  `token: "${randomUUID()}"`,
  `"integrity": "sha512-${hash('sha512', 'a', 'base64')}"`,
  `cache_key = "${hash('sha256', 'a')}"`,
  `commit ${hash('sha1', 'a')}`,
  `public_key = "${random(44)}"`,
  `nextPageToken: "${random(44)}"`,
  `if (pem.startsWith('-----BEGIN ${'PRIVATE'} KEY-----')) return;`,
])('look-alike %# passes', async (sample) => {
  expect(await result(sample)).toMatchObject({ decision: 'allow' });
});

test('a key is found in any text, and marked but not quoted', async () => {
  const key = `ghp_${random(36)}`;
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), async (before, after) => {
      const content = `${before} ${key} ${after}`;
      const { findings, reason } = await result(content);
      expect(
        Array.from(content)
          .slice(...(findings?.[0]?.span ?? []))
          .join(''),
      ).toBe(key);
      expect(reason).not.toContain(key.slice(4, 12));
    }),
    { seed: 5, numRuns: 100 },
  );
});
