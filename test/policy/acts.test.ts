import { createPublicKey, hash, verify } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import canonicalize from 'canonicalize';
import { expect, test } from 'vitest';
import { prompt, scratchFolder, serve, startGatehouse } from '../support/gatehouse.ts';
import { actPath } from '../support/home-files.ts';
import { exchangeOf, outcomeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

test('a new home has a key, no act, and a policy with no rules', async () => {
  const home = join(scratchFolder(), 'home');
  const { client } = await serve(home);
  expect(await client.status()).toMatchObject({
    act: 0,
    enforcing: false,
    approval: 'token',
    key: { keptIn: 'file', passphrase: false, state: 'ready' },
  });
  const { providers, ...rest } = await client.policy();
  expect(Object.keys(providers).join(' ')).toBe('anthropic openai chatgpt gemini gemini-code-assist openrouter ollama');
  expect(rest).toEqual({
    plugins: [],
    defaultGuardrails: [],
    agentGuardrails: {},
    exceptions: [],
    failMode: 'closed',
    plan: 'unlimited',
    askMe: false,
    retention: { days: null, bytes: null },
  });

  const modeOf = (path: string) => statSync(join(home, path)).mode & 0o777;
  expect(['.', 'keys/act.json', 'keys/record.json', 'service.json'].map(modeOf)).toEqual([0o700, 0o600, 0o600, 0o600]);
  const publicKeyIn = (file: string) => JSON.parse(readFileSync(join(home, 'keys', file), 'utf8')).publicKey;
  expect(publicKeyIn('act.json')).not.toBe(publicKeyIn('record.json'));
});

test('each act is canonical JSON with the whole policy, chained and signed with Ed25519', async () => {
  const gatehouse = await startGatehouse();
  const { client, home } = gatehouse;
  const { digest } = await pinProbe(gatehouse, { settings: { reason: 'Né 🍎\n', zebra: 1e21, ant: 0.5 }, armed: true });
  const { publicKey } = JSON.parse(readFileSync(join(home, 'keys', 'act.json'), 'utf8'));
  const key = createPublicKey({ key: Buffer.from(publicKey, 'base64'), format: 'der', type: 'spki' });
  expect(key.asymmetricKeyType).toBe('ed25519');

  const listed = await client.acts();
  expect(readdirSync(join(home, 'acts'))).toHaveLength(listed.length);
  const acts = listed.map(({ seq, hash: listedHash }, index) => {
    const [line, signature, ...rest] = readFileSync(actPath(home, seq), 'utf8').split('\n');
    const act = JSON.parse(line);
    expect(rest).toEqual(['']);
    expect(line).toBe(canonicalize(act));
    expect(verify(null, Buffer.from(line), key, Buffer.from(signature, 'base64'))).toBe(true);
    expect(listedHash).toBe(`sha256:${hash('sha256', line)}`);
    expect(act).toMatchObject({ version: 1, seq: index + 1, previous: listed[index - 1]?.hash ?? null });
    expect(new Date(act.at).toISOString()).toBe(act.at);
    return act;
  });

  expect(acts.at(-1).policy).toEqual(await client.policy());
  expect(acts.at(-1)).toMatchObject({
    summary: 'Arm probe',
    policy: { plugins: [{ digest, settings: { reason: 'Né 🍎\n' }, armed: ['model.request', 'model.response'] }] },
  });
});

test('a change that changes nothing, or is refused, is no act', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  const { act } = await client.status();
  await client.setConfig('failMode', 'closed');
  await client.setProvider('anthropic', `${gatehouse.provider.url}/`);
  await client.disarm();
  await expect(client.arm()).rejects.toThrow(/nothing to arm/);
  await expect(client.setProvider('mine', 'http://user:dummy@127.0.0.1/')).rejects.toThrow(/holds no keys/);
  expect((await client.status()).act).toBe(act);
});

test('changes made at once all land, one act each', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  const { act } = await client.status();
  const names = Array.from({ length: 10 }, (_, index) => `gateway-${index}`);
  await Promise.all(names.map((name) => client.setProvider(name, gatehouse.provider.url)));
  expect(Object.keys((await client.policy()).providers)).toEqual(expect.arrayContaining(names));
  expect(await client.status()).toMatchObject({ act: act + 10, actsProblem: null });
  expect((await gatehouse.cli(['verify'])).code).toBe(0);
});

test('the newest act is in force after kill -9, whatever draft the crash left', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  const policy = await gatehouse.client.policy();
  const { act } = await gatehouse.client.status();
  await gatehouse.kill('SIGKILL');
  writeFileSync(`${actPath(gatehouse.home, act + 1)}.draft`, '{"half":');
  await gatehouse.restart();

  expect(await gatehouse.client.policy()).toEqual(policy);
  const { id, standing } = await exchangeOf(gatehouse, prompt(FORBIDDEN));
  expect(standing).toBe('blocked');
  expect((await gatehouse.client.exchange(id)).act).toBe(act);
  expect((await gatehouse.client.disarm()).act).toBe(act + 1);
  expect(await outcomeOf(gatehouse, prompt(FORBIDDEN))).toBe('forwarded');
});

test('a reset of sound acts is one more act', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  const { act } = await gatehouse.client.status();
  expect(await gatehouse.client.resetPolicy()).toMatchObject({ act: act + 1, plugins: [], enforcing: false });
});
