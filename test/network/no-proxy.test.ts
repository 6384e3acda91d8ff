import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { networkSettingsIn, proxyFor } from '../../src-main/proxy/network-settings.ts';
import { isExempt } from '../../src-main/proxy/no-proxy.ts';

const SEEDED = { seed: 3, numRuns: 500 };

test.for([
  ['*', 'api.corp.test', true],
  ['corp.test', 'api.corp.test', true],
  ['corp.test', 'notcorp.test', false],
  ['.corp.test', 'corp.test', true],
  ['*.CORP.test', 'api.corp.test.', true],
  ['a.test, b.test  corp.test', 'corp.test', true],
  ['corp.test:443', 'corp.test', true],
  ['corp.test:8443', 'corp.test', false],
  ['192.0.2.0/24', '192.0.2.7', true],
  ['192.0.2.0/24', '198.51.100.7', false],
  ['192.0.2.0/99', '192.0.2.7', false],
  ['2.7', '192.0.2.7', false],
  ['2001:db8::/32', '2001:db8::1', true],
  ['2001:db8::443', '2001:db8::443', true],
  ['[2001:db8::1]:443', '2001:db8::1', true],
  [',, .', 'corp.test', false],
] as const)('NO_PROXY=%s and %s: exempt is %s', ([list, host, exempt]) => {
  expect(isExempt(list, { host, port: 443 })).toBe(exempt);
});

test('an entry covers its subdomains and no lookalike, whatever stands beside it', async () => {
  const entry = fc.tuple(fc.domain(), fc.constantFrom('', '.', '*.'));
  await fc.assert(
    fc.property(entry, fc.string(), fc.string(), ([domain, prefix], before, after) => {
      expect(isExempt(`${before},${prefix}${domain} ${after}`, { host: `api.${domain}`, port: 443 })).toBe(true);
      expect(isExempt(prefix + domain, { host: `x${domain}`, port: 443 })).toBe(false);
    }),
    SEEDED,
  );
});

test('a range covers the addresses that share its leading bits', async () => {
  const leading = (ip: string, bits: number) =>
    ip
      .split('.')
      .map((part) => Number(part).toString(2).padStart(8, '0'))
      .join('')
      .slice(0, bits);
  await fc.assert(
    fc.property(fc.ipV4(), fc.ipV4(), fc.nat(32), (start, host, bits) => {
      expect(isExempt(`${start}/${bits}`, { host, port: 1 })).toBe(leading(start, bits) === leading(host, bits));
    }),
    SEEDED,
  );
});

const proxyIn = (env: NodeJS.ProcessEnv, host = 'api.corp.test') =>
  proxyFor(networkSettingsIn(env), { host, port: 443 }, true);

test('any encoded password reaches the proxy as it was, and a raw one never moves the host', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.nat(9999), fc.constantFrom('/', '?', '#'), (password, pin, end) => {
      expect(proxyIn({ HTTPS_PROXY: `al:${encodeURIComponent(password)}@proxy.test:3128` })).toMatchObject({
        host: 'proxy.test',
        port: 3128,
        authorization: `Basic ${Buffer.from(`al:${password}`).toString('base64')}`,
      });
      expect(() => proxyIn({ HTTPS_PROXY: `http://al:${pin}${end}x@proxy.test` })).toThrow(/^HTTPS_PROXY is not an/);
    }),
    SEEDED,
  );
});

test('lower case wins, and HTTP_PROXY does not carry HTTPS', () => {
  expect(proxyIn({ https_proxy: 'lower.test', HTTPS_PROXY: 'upper.test' })?.host).toBe('lower.test');
  expect(proxyIn({ https_proxy: '', HTTPS_PROXY: 'upper.test' })?.host).toBe('upper.test');
  expect(proxyIn({ HTTP_PROXY: 'upper.test' })).toBeUndefined();
  for (const name of ['no_proxy', 'NO_PROXY'])
    expect(proxyIn({ HTTPS_PROXY: 'proxy.test', [name]: 'corp.test' })).toBeUndefined();
});

test.for(['localhost', 'app.localhost', '127.0.0.1', '127.8.9.1', '::1', '::ffff:7f00:1'])(
  '%s is never proxied',
  (host) => {
    expect(proxyIn({ HTTPS_PROXY: 'proxy.test' }, host)).toBeUndefined();
  },
);
