import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { prompt, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { errorOf } from './support.ts';

/** Sends one request to an HTTPS upstream that has a throwaway certificate for `subject`. */
async function sendOverTls(subject: string, envFor: (certificate: string) => Record<string, string>) {
  const folder = scratchFolder();
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const args = `req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=mock -addext subjectAltName=${subject}`.split(' ');
  execFileSync('openssl', [...args, '-keyout', key, '-out', cert], { stdio: 'pipe' });

  let requests = 0;
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_request, response) => {
    requests++;
    response.end('{"content":[]}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const gatehouse = await startGatehouse({ env: envFor(cert) });
  await gatehouse.client.setProvider('anthropic', `https://127.0.0.1:${(server.address() as AddressInfo).port}`);
  return { received: await gatehouse.send(prompt('Hi')), requests };
}

const trusting = (certificate: string) => ({ NODE_EXTRA_CA_CERTS: certificate });

test("an upstream signed by the user's own authority is reached", async () => {
  expect(await sendOverTls('IP:127.0.0.1', trusting)).toMatchObject({
    received: { status: 200, text: '{"content":[]}' },
    requests: 1,
  });
});

test.for([
  [
    'an unknown signer, even with checks switched off in the environment',
    'IP:127.0.0.1',
    () => ({ NODE_TLS_REJECT_UNAUTHORIZED: '0' }),
  ],
  ['the name of another host', 'DNS:other.example', trusting],
] as const)('an upstream gets nothing if its certificate has %s', async ([, subject, envFor]) => {
  const { received, requests } = await sendOverTls(subject, envFor);
  expect([received.status, requests]).toEqual([502, 0]);
  expect(errorOf(received).message).toContain('certificate');
});
