import { generateKeyPairSync, hash, sign } from 'node:crypto';
import { appendFileSync, chmodSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import canonicalize from 'canonicalize';
import { describe, expect, test } from 'vitest';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { actPath, editPinnedCopy, pinnedCopy } from '../support/home-files.ts';
import { exchangeOf, outcomeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

const rewrite = (path: string, edit: (text: string) => string) => writeFileSync(path, edit(readFileSync(path, 'utf8')));
const lineOf = (path: string) => readFileSync(path, 'utf8').split('\n')[0];
const disarmed = (text: string) => text.replace(/"armed":\[.*?\]/, '"armed":[]');

/** Writes well-formed, well-chained acts that arm nothing, signed with a key that is not the home's. */
function forge(home: string, from: number, to: number) {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519');
  const key = publicKey.export({ type: 'spki', format: 'der' }).toString('base64');
  const model = JSON.parse(disarmed(lineOf(actPath(home, to - 1))));
  for (let seq = from; seq <= to; seq++) {
    const previous = seq === 1 ? null : `sha256:${hash('sha256', lineOf(actPath(home, seq - 1)))}`;
    const line = canonicalize({ ...model, seq, previous, key })!;
    writeFileSync(actPath(home, seq), `${line}\n${sign(null, Buffer.from(line), privateKey).toString('base64')}\n`);
  }
  return { publicKey: key, privateKey: privateKey.export({ type: 'pkcs8', format: 'der' }).toString('base64') };
}

const TAMPERINGS: Record<string, (home: string, newest: number) => unknown> = {
  'the newest act is edited': (home, newest) => rewrite(actPath(home, newest), disarmed),
  'an old act gains a space': (home) => rewrite(actPath(home, 2), (text) => text.replace('{', '{ ')),
  'a signature gains a character': (home, newest) => appendFileSync(actPath(home, newest), '='),
  'an act is emptied': (home, newest) => writeFileSync(actPath(home, newest), ''),
  'the newest act is removed': (home, newest) => rmSync(actPath(home, newest)),
  'an old act is removed': (home) => rmSync(actPath(home, 2)),
  'the folder is moved away': (home) => renameSync(join(home, 'acts'), join(home, 'elsewhere')),
  'the acts and their key are removed': (home) => {
    for (const path of ['acts', 'keys/act.json']) rmSync(join(home, path), { recursive: true });
  },
  'two acts change places': (home, newest) => {
    const [older, newer] = [newest - 1, newest].map((seq) => readFileSync(actPath(home, seq)));
    writeFileSync(actPath(home, newest - 1), newer);
    writeFileSync(actPath(home, newest), older);
  },
  'an old act is played again': (home, newest) =>
    writeFileSync(actPath(home, newest + 1), readFileSync(actPath(home, newest - 1))),
  'an act with a foreign key is added': (home, newest) => forge(home, newest + 1, newest + 1),
  'the key and every act are replaced': (home, newest) => {
    const keys = forge(home, 1, newest);
    rewrite(join(home, 'keys', 'act.json'), (text) => JSON.stringify({ ...JSON.parse(text), ...keys }));
  },
};

async function expectRefusal(gatehouse: Gatehouse) {
  const { status, text } = await gatehouse.send(prompt('Harmless'));
  expect(status).toBe(400);
  expect(text).toMatch(/acts fail to verify.*gatehouse policy reset/);
  expect(await gatehouse.last()).toMatchObject({ outcome: 'stopped' });
  await expect(gatehouse.client.setConfig('failMode', 'open')).rejects.toMatchObject({ code: 'acts_broken' });
}

describe('acts', () => {
  test.for(Object.keys(TAMPERINGS))('when %s, traffic is refused until a reset', async (name) => {
    const gatehouse = await startGatehouse();
    await pinProbe(gatehouse);
    // Not even this setting lets traffic through.
    await gatehouse.client.setConfig('failMode', 'open');
    const { act } = await gatehouse.client.arm();

    TAMPERINGS[name](gatehouse.home, act);
    await expect.poll(async () => (await gatehouse.client.status()).actsProblem).toContain('fail to verify');
    await expectRefusal(gatehouse);
    await gatehouse.restart();
    await expectRefusal(gatehouse);
    expect(await gatehouse.cli(['verify'])).toMatchObject({ code: 1, stdout: expect.stringContaining('Acts: act') });
    expect(gatehouse.provider.exchanges).toEqual([]);

    expect(await gatehouse.client.resetPolicy()).toMatchObject({ actsProblem: null, act: 1, plugins: [] });
    await gatehouse.client.setProvider('anthropic', gatehouse.provider.url);
    expect(await outcomeOf(gatehouse, prompt('Harmless'))).toBe('forwarded');
  });

  test('removing the newest act shows after kill -9 too', async () => {
    const gatehouse = await startGatehouse();
    await pinProbe(gatehouse);
    const { act } = await gatehouse.client.arm();
    await gatehouse.kill('SIGKILL');
    rmSync(actPath(gatehouse.home, act));
    await gatehouse.restart();
    expect((await gatehouse.client.status()).actsProblem).toContain(`act ${act}, which the record has seen`);
    await expectRefusal(gatehouse);
  });

  test('a reset keeps the broken acts aside, outlasts a restart, and is watched in its turn', async () => {
    const gatehouse = await startGatehouse();
    const { home } = gatehouse;
    rmSync(actPath(home, 2));
    await gatehouse.client.resetPolicy();
    const aside = readdirSync(home).find((name) => name.startsWith('acts-set-aside'))!;
    expect(readdirSync(join(home, aside))).toContain('000003.act');

    rewrite(actPath(home, 1), (text) => text.replace('closed', 'open'));
    await expect.poll(async () => (await gatehouse.client.status()).actsProblem).toContain('act 1 was edited');
    await gatehouse.client.resetPolicy();
    await gatehouse.restart();
    expect(await gatehouse.client.status()).toMatchObject({ act: 1, actsProblem: null });
    expect((await gatehouse.cli(['verify'])).code).toBe(0);
  });
});

describe('pins', () => {
  const EDITS: Record<string, (copy: string) => void> = {
    'its code is edited': (copy) => appendFileSync(join(copy, 'main.mjs'), 'judge = () => ({ decision: "allow" });'),
    'a file is added': (copy) => writeFileSync(join(copy, 'package.json'), '{}'),
    'a run bit is set': (copy) => chmodSync(join(copy, 'main.mjs'), 0o700),
    'it is removed': (copy) => rmSync(copy, { recursive: true }),
  };

  test.for(Object.keys(EDITS))('when %s, the copy does not run until it is pinned again', async (name) => {
    const gatehouse = await startGatehouse();
    const probe = await pinProbe(gatehouse, { armed: true });
    EDITS[name](pinnedCopy(gatehouse.home, probe.digest));
    expect(await gatehouse.cli(['verify'])).toMatchObject({ code: 1, stdout: expect.stringContaining('Pin probe') });

    await gatehouse.restart();
    expect(await exchangeOf(gatehouse, prompt(FORBIDDEN))).toMatchObject({
      outcome: 'stopped',
      request: { decision: 'error', reason: expect.stringMatching(/pinned copy.*Pin it again/) },
    });
    expect(probe.starts()).toHaveLength(1);

    await gatehouse.client.pin({ source: probe.source });
    expect((await exchangeOf(gatehouse, prompt(FORBIDDEN))).standing).toBe('blocked');
  });

  test('while the service runs, the verified process goes on, and the edit shows when it restarts', async () => {
    const gatehouse = await startGatehouse();
    const { digest } = await pinProbe(gatehouse, { armed: true });
    editPinnedCopy(gatehouse.home, digest);
    expect((await exchangeOf(gatehouse, prompt(FORBIDDEN))).standing).toBe('blocked');

    await gatehouse.send(prompt('probe:crash'));
    expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject({
      outcome: 'stopped',
      request: { reason: expect.stringContaining('pinned copy was edited') },
    });
  });
});
