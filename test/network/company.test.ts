import { expect, test } from 'vitest';
import { prompt, type Gatehouse } from '../support/gatehouse.ts';
import { filesHolding } from '../support/home-files.ts';
import { companyCa, companyEnv, companyProxy, PROXY_AUTHORIZATION, startInCompany } from './support.ts';

async function failure(gatehouse: Gatehouse): Promise<string> {
  const { status, text } = await gatehouse.send(prompt('Hello'));
  const { message } = JSON.parse(text).error;
  expect(status).toBe(502);
  expect(await gatehouse.last()).toMatchObject({ outcome: 'failed', problem: message });
  expect(gatehouse.provider.exchanges).toEqual([]);
  return message;
}

function expectNoLogin(gatehouse: Gatehouse, shown = '') {
  for (const secret of ['alice', 'pr0xy', PROXY_AUTHORIZATION.slice(6)]) {
    expect(filesHolding(gatehouse.home, secret)).toEqual([]);
    expect(gatehouse.stderr() + shown + JSON.stringify(gatehouse.provider.exchanges)).not.toContain(secret);
  }
}

test.for([
  ['HTTPS_PROXY', 'NODE_EXTRA_CA_CERTS'],
  ['https_proxy', 'SSL_CERT_FILE'],
])('with %s and %s, requests share one tunnel and the login stays with the proxy', async ([proxyName, caName]) => {
  const { gatehouse, proxy } = await startInCompany(({ ca, proxy: { url } }) => ({
    [proxyName]: url,
    [caName]: ca.file,
    DEBUG: '*',
  }));
  for (const text of ['One', 'Two']) expect((await gatehouse.send(prompt(text))).status).toBe(200);
  expect(proxy.asked).toEqual(['CONNECT api.corp.test:443']);
  expect(gatehouse.provider.exchanges.map(({ headers }) => headers.host)).toEqual(['api.corp.test', 'api.corp.test']);
  expectNoLogin(gatehouse, JSON.stringify(await gatehouse.log()));
});

test("the system's authorities are trusted", async () => {
  // OpenSSL finds the system's store through this variable, which Gatehouse does not read itself.
  const { gatehouse } = await startInCompany(({ ca, proxy }) => ({
    HTTPS_PROXY: proxy.url,
    SSL_CERT_DIR: ca.file.replace(/ca\.pem$/, ''),
  }));
  expect((await gatehouse.send(prompt('Hello'))).status).toBe(200);
});

test('a proxy that itself speaks TLS is verified and used', async () => {
  const proxyCa = companyCa();
  const secure = await companyProxy({}, proxyCa.server);
  const { gatehouse, proxy } = await startInCompany((company) => ({
    ...companyEnv(company),
    HTTPS_PROXY: secure.url,
    SSL_CERT_FILE: proxyCa.file,
  }));
  Object.assign(secure.routes, proxy.routes);
  expect((await gatehouse.send(prompt('Hello'))).status).toBe(200);

  const distrusting = await startInCompany((company) => ({ ...companyEnv(company), HTTPS_PROXY: secure.url }));
  expect(await failure(distrusting.gatehouse)).toContain('the certificate of localhost is not trusted');
  expect(secure.asked).toHaveLength(1);
});

test('plain HTTP goes to HTTP_PROXY whole, and loopback goes direct', async () => {
  const { gatehouse, proxy, front } = await startInCompany();
  for (const url of ['http://plain.corp.test/team', gatehouse.provider.url, `https://localhost:${front.port}`]) {
    await gatehouse.client.setProvider('anthropic', url);
    expect((await gatehouse.send(prompt('Hello'))).status).toBe(200);
  }
  expect(proxy.asked).toEqual(['POST http://plain.corp.test/team/v1/messages']);
  expectNoLogin(gatehouse);
});

test.for([
  ['https://api.corp.test', 'HTTPS_PROXY'],
  ['http://plain.corp.test', 'HTTP_PROXY'],
])('a wrong password on the way to %s names 407 and %s', async ([url, variable]) => {
  const { gatehouse } = await startInCompany(({ proxy }) => ({ [variable]: `alice:pr0xy-old@${proxy.address}` }));
  await gatehouse.client.setProvider('anthropic', url);
  const message = await failure(gatehouse);
  expect(message).toContain(`user and password (407). Set ${variable} to`);
  expectNoLogin(gatehouse, message);
});

test('an untrusted certificate names the variable to set, and a file that is missing', async () => {
  const { gatehouse } = await startInCompany(({ ca, proxy }) => ({
    HTTPS_PROXY: proxy.url,
    SSL_CERT_FILE: `${ca.file}.typo`,
    NODE_TLS_REJECT_UNAUTHORIZED: '0',
  }));
  expect(await failure(gatehouse)).toMatch(/api\.corp\.test is not trusted.*NODE_EXTRA_CA_CERTS.*typo could not be/);
});

test('a wrong name, a forbidden host and a proxy that is down each name their cause', async () => {
  const { gatehouse, proxy, front } = await startInCompany();
  await gatehouse.client.setProvider('anthropic', 'https://api.other.test');
  expect(await failure(gatehouse)).toMatch(/refused the connection \(403\).*NO_PROXY/);
  proxy.routes['api.other.test:443'] = front.port;
  expect(await failure(gatehouse)).toContain('the certificate of api.other.test is not valid');
  proxy.close();
  const message = await failure(gatehouse);
  expect(message).toMatch(/the proxy 127\.0\.0\.1:\d+ did not answer.*ECONNREFUSED.*VPN.*HTTPS_PROXY/);
  expectNoLogin(gatehouse, message);
});

test('a proxy that cannot be used is not bypassed, and not quoted', async () => {
  const { gatehouse } = await startInCompany(({ proxy }) => ({ HTTPS_PROXY: proxy.url.replace('http', 'socks5') }));
  const message = await failure(gatehouse);
  expect(message).toContain('SOCKS is not supported');
  expectNoLogin(gatehouse, message);
});

test("a service that started without the variables uses those of a run's shell, for that run", async () => {
  const company = await startInCompany(({ proxy }) => ({ HTTPS_PROXY: proxy.address }));
  const bare = await startInCompany(() => ({}));
  const script = `fetch(process.env.ANTHROPIC_BASE_URL + '/v1/messages', { method: 'POST', body: process.argv[1] })
    .then(({ status }) => console.log(status))`;
  const args = ['run', '--', process.execPath, '-e', script, JSON.stringify(prompt('Hello'))];
  for (const each of [bare, company]) {
    expect(await each.gatehouse.cli(args, { env: companyEnv(each), cwd: each.gatehouse.folder })).toMatchObject({
      code: 0,
      stdout: '200\n',
    });
    expectNoLogin(each.gatehouse);
  }
  expect((await company.gatehouse.send(prompt('Hello'))).text).toContain('407');
});
