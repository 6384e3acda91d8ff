import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { X509Certificate, createPrivateKey } from 'node:crypto';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeCertificates } from '../../src-main/proxy/https-proxy/certificates.ts';
import { LocalAuthority } from '../../src-main/proxy/https-proxy/local-authority.ts';
import { prompt, scratchFolder } from '../support/gatehouse.ts';
import { startProxiedRun } from './proxy-client.ts';
import { startInCompany } from './support.ts';

test.for([
  [['api.corp.test'], 'Permitted: DNS:api.corp.test Excluded: IP:0.0.0.0/0.0.0.0 IP:0:0:0:0:0:0:0:0/0:0:0:0:0:0:0:0'],
  [['api.corp.test', '192.0.2.7'], 'Permitted: DNS:api.corp.test IP:192.0.2.7/255.255.255.255'],
] as const)(
  'OpenSSL reads the CA for %s as constrained, and strictly accepts its certificate',
  async ([hosts, names]) => {
    const { authority, server, serverKey } = await makeCertificates(hosts);
    const shown = execFileSync('openssl', ['x509', '-noout', '-ext', 'nameConstraints'], { input: authority });
    expect(String(shown).replace(/\s+/g, ' ').trim()).toBe(`X509v3 Name Constraints: critical ${names}`);

    const file = join(scratchFolder(), 'ca.pem');
    writeFileSync(file, authority);
    const verify = (host: string) =>
      spawnSync(
        'openssl',
        ['verify', '-x509_strict', '-purpose', 'sslserver', '-verify_hostname', host, '-CAfile', file],
        {
          input: server,
        },
      ).status;
    expect([verify('api.corp.test'), verify('www.elsewhere.test')]).toEqual([0, 2]);
    expect(new X509Certificate(authority).checkPrivateKey(createPrivateKey(serverKey))).toBe(false);
  },
);

test('the CA is kept, privately, and remade when damaged, of another version or near its end', async () => {
  const file = join(scratchFolder(), 'keys', 'local-ca.json');
  const current = async () => (await new LocalAuthority(file).identityFor(['api.corp.test'])).authority;
  const seen = new Set([await current(), await current()]);
  expect([seen.size, statSync(file).mode & 0o777]).toEqual([1, 0o600]);

  writeFileSync(file, readFileSync(file, 'utf8').replace('"version":1', '"version":2'));
  seen.add(await current());
  writeFileSync(file, '{');
  seen.add(await current());
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 300 * 86_400_000);
  onTestFinished(() => void vi.restoreAllMocks());
  expect(seen.add(await current()).size).toBe(4);
});

test('a new provider makes a new CA; a run under way goes on, but is not let through to it unjudged', async () => {
  const { gatehouse, proxy, front } = await startInCompany();
  expect(existsSync(join(gatehouse.home, 'keys', 'local-ca.json'))).toBe(false);
  const [early, twin] = await Promise.all([startProxiedRun(gatehouse), startProxiedRun(gatehouse)]);
  expect(twin.certificate).toBe(early.certificate);

  proxy.routes['new.corp.test:443'] = front.port;
  await gatehouse.client.setProvider('anthropic', 'https://new.corp.test');
  const late = await startProxiedRun(gatehouse);
  expect(late.certificate).not.toBe(early.certificate);
  expect((await late.post('new.corp.test', '/v1/messages', prompt('Hi'))).status).toBe(200);
  expect((await early.post('api.corp.test', '/v1/messages', prompt('Hi'))).status).toBe(200);
  expect((await early.connect('new.corp.test:443')).status).toBe(403);
  expect(await gatehouse.log()).toHaveLength(2);
});
