import { existsSync } from 'node:fs';
import { rootCertificates } from 'node:tls';
import { expect, test } from 'vitest';
import { prompt } from '../support/gatehouse.ts';
import { companyEnv, startInCompany } from './support.ts';

const BASE = 'https://api.corp.test';
const post = (url: string) => `curl -sS -o /dev/null -w '%{http_code} ' -d '${JSON.stringify(prompt('Hi'))}' ${url}`;

async function shellInCompany() {
  const company = await startInCompany(() => ({}));
  company.proxy.routes['www.elsewhere.test:443'] = company.front.port;
  const run = (command: string[], env: Record<string, string> = {}) =>
    company.gatehouse.cli(['run', '--https-proxy', '--agent', 'robot', '--', ...command], {
      cwd: company.gatehouse.folder,
      env: { ...companyEnv(company), ...env },
    });
  return { ...company, run };
}

test('a program with no base URL is guarded, and still reaches the hosts that it trusted', async () => {
  const { gatehouse, ca, run } = await shellInCompany();
  const script = `${post(`${BASE}/v1/messages`)}; ${post('https://www.elsewhere.test/v1/messages')}`;
  expect(await run(['sh', '-c', script], { SSL_CERT_FILE: ca.file })).toMatchObject({ code: 0, stdout: '200 200 ' });
  expect(await gatehouse.log('status:200')).toMatchObject([
    { agent: 'robot', provider: 'anthropic', outcome: 'forwarded' },
  ]);
});

test("the user's NO_PROXY does not reach the child, so it cannot lead past Gatehouse", async () => {
  const { run } = await shellInCompany();
  const { stdout } = await run(['sh', '-c', 'echo "$NO_PROXY $no_proxy"'], { NO_PROXY: '*', no_proxy: 'corp.test' });
  expect(stdout).toBe('127.0.0.1,localhost,::1 127.0.0.1,localhost,::1\n');
});

test('the child keeps its base URL and its authorities, and gets neither the login nor a lasting file', async () => {
  const { ca, run } = await shellInCompany();
  const script = `const { env } = process, read = (name) => require('fs').readFileSync(env[name], 'utf8');
    console.log(JSON.stringify({ env, extra: read('NODE_EXTRA_CA_CERTS'), all: read('SSL_CERT_FILE') }))`;
  const { stdout } = await run([process.execPath, '-e', script], { ANTHROPIC_BASE_URL: `${BASE}/team` });
  const { env, extra, all } = JSON.parse(stdout);
  expect(env.ANTHROPIC_BASE_URL).toBe(`${BASE}/team`);
  expect(JSON.stringify(env)).not.toContain('pr0xy');
  expect(extra).toContain(ca.pem);
  expect(rootCertificates.filter((root) => !all.includes(root))).toEqual([]);
  expect(extra + all).not.toContain('PRIVATE KEY');
  expect(existsSync(env.SSL_CERT_FILE)).toBe(false);
});

test('a gateway on plain HTTP is guarded, and one on loopback is refused with the cause', async () => {
  const { gatehouse, run } = await shellInCompany();
  const command = ['sh', '-c', post('"$ANTHROPIC_BASE_URL/v1/messages"')];
  expect(await run(command, { ANTHROPIC_BASE_URL: 'http://plain.corp.test' })).toMatchObject({ stdout: '200 ' });
  expect(await run(command, { ANTHROPIC_BASE_URL: gatehouse.provider.url })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/is on this computer.*without --https-proxy/),
  });
  expect(await gatehouse.log('status:200')).toMatchObject([
    { provider: expect.stringMatching(/^plain/), outcome: 'forwarded' },
  ]);
});
