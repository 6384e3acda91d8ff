import { appendFileSync, chmodSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { pinnedCopy } from '../support/home-files.ts';
import { exchangeOf, healthOf, outcomeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe, writeProbe } from '../support/probe.ts';

type Edit = (at: (path: string) => string) => void;

function probeWith(edit: Edit, manifest?: object): string {
  const source = writeProbe(manifest);
  mkdirSync(join(source, 'lib'));
  writeFileSync(join(source, 'lib', 'rules'), 'one');
  edit((path) => join(source, path));
  return source;
}

test('the digest covers paths, contents, run bits and links, and nothing else', async () => {
  const { client } = await startGatehouse();
  const digestsOf = (edits: Edit[]) =>
    Promise.all(edits.map(async (edit) => (await client.previewPin(probeWith(edit))).digest));

  const different = await digestsOf([
    () => {},
    (at) => writeFileSync(at('lib/rules'), 'two'),
    (at) => renameSync(at('lib/rules'), at('rules')),
    (at) => chmodSync(at('lib/rules'), 0o755),
    (at) => writeFileSync(at('.hidden'), ''),
    (at) => appendFileSync(at('plugin.json'), '\n'),
    (at) => symlinkSync('lib/rules', at('link')),
    (at) => symlinkSync('main.mjs', at('link')),
  ]);
  expect(new Set(different).size).toBe(different.length);
  expect(different[0]).toMatch(/^sha256:[0-9a-f]{64}$/);

  const same = await digestsOf([
    (at) => utimesSync(at('lib/rules'), 0, 0),
    (at) => chmodSync(at('lib/rules'), 0o600),
    (at) => writeFileSync(at('lib/.git'), 'gitdir: elsewhere'),
  ]);
  expect(same).toEqual(same.map(() => different[0]));
});

test('a link that leaves the folder or leads nowhere is refused', async () => {
  const { client } = await startGatehouse();
  const refused: [Edit, RegExp][] = [
    [(at) => symlinkSync(process.execPath, at('link')), /link is a link that leaves/],
    [(at) => symlinkSync('../..', at('lib/up')), /up is a link that leaves/],
    [(at) => symlinkSync('nothing', at('link')), /link is a link that leads nowhere/],
    [(at) => symlinkSync('link', at('link')), /link is a link that leads nowhere/],
    [
      (at) => {
        writeFileSync(at('.git'), '');
        symlinkSync('.git', at('link'));
      },
      /link is a link that leaves/,
    ],
  ];
  for (const [edit, message] of refused) {
    await expect.soft(client.pin({ source: probeWith(edit) })).rejects.toThrow(message);
  }
});

test('the copy keeps run bits and inner links, leaves .git out, and outlives its source', async () => {
  const gatehouse = await startGatehouse();
  const source = probeWith(
    (at) => {
      writeFileSync(at('lib/start'), `#!/bin/sh\nexec "${process.execPath}" main.mjs\n`, { mode: 0o755 });
      symlinkSync(at('lib/start'), at('start'));
      for (const folder of ['.git', 'cache']) mkdirSync(at(folder));
      symlinkSync('cache', at('empty'));
      writeFileSync(at('.git/config'), '');
    },
    { run: ['./start'] },
  );
  const { digest } = await gatehouse.client.pin({ source });
  expect(existsSync(join(pinnedCopy(gatehouse.home, digest), '.git'))).toBe(false);

  rmSync(source, { recursive: true });
  await gatehouse.restart();
  expect((await exchangeOf(gatehouse, prompt(FORBIDDEN))).request).toMatchObject({ decision: 'block' });
});

test('each start runs a fresh copy, so what a plugin writes there breaks no pin', async () => {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { armed: true });
  const [first] = probe.starts();
  writeFileSync(join(first.cwd, '__pycache__'), '');
  writeFileSync(join(first.cwd, 'main.mjs'), 'process.exit(1)');

  await gatehouse.send(prompt('probe:crash'));
  expect((await exchangeOf(gatehouse, prompt(FORBIDDEN))).standing).toBe('blocked');
  expect(existsSync(join(probe.starts()[1].cwd, '__pycache__'))).toBe(false);
  await expect.poll(() => existsSync(first.cwd)).toBe(false);
  expect((await gatehouse.cli(['verify'])).code).toBe(0);
});

test("the child gets none of the user's keys, and `node` needs no PATH", async () => {
  const env = { ANTHROPIC_API_KEY: 'sk-dummy', GATEHOUSE_PASSPHRASE: 'dummy', NODE_OPTIONS: '--no-warnings', PATH: '' };
  const gatehouse = await startGatehouse({ env });
  const [start] = (await pinProbe(gatehouse)).starts();
  expect(Object.keys(start.env).filter((name) => /ANTHROPIC|GATEHOUSE|NODE_/.test(name))).toEqual([]);
  expect(JSON.stringify(start)).not.toContain(gatehouse.token);
});

test('a changed source is offered for pinning again, and the pinned code runs until then', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  const { source, digest } = await pinProbe(gatehouse, { settings: { reason: 'Kept' }, armed: true });
  const listed = async () => (await client.plugins()).pinned[0];
  expect((await listed()).sourceChanged).toBe(false);

  appendFileSync(join(source, 'main.mjs'), 'judge = () => ({ decision: "allow" });');
  await gatehouse.restart();
  expect((await gatehouse.client.plugins()).pinned).toMatchObject([{ digest, sourceChanged: true }]);
  expect(await outcomeOf(gatehouse, prompt(FORBIDDEN))).toBe('stopped');

  await expect(gatehouse.client.pin({ source, digest })).rejects.toThrow(/has changed since you looked/);
  expect(await gatehouse.client.pin({ source })).toMatchObject({
    settings: { reason: 'Kept' },
    armed: ['model.request', 'model.response'],
  });
  expect(await outcomeOf(gatehouse, prompt(FORBIDDEN))).toBe('forwarded');
});

test('pinning the same again signs nothing and restarts nothing', async () => {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse);
  const { act } = await gatehouse.client.status();
  await gatehouse.client.pin({ source: probe.source });
  expect((await gatehouse.client.status()).act).toBe(act);
  expect(probe.starts()).toHaveLength(1);
});

test('one folder can be pinned under several aliases at once', async () => {
  const gatehouse = await startGatehouse();
  const source = writeProbe();
  const aliases = ['a', 'b', 'c', 'd'];
  await Promise.all(aliases.map((alias) => gatehouse.client.pin({ source, alias })));
  for (const alias of aliases) expect(await healthOf(gatehouse, alias)).toMatchObject({ problem: null, restarts: 0 });
});

test('a candidate observes beside an armed plugin, each with its own mode per stage', async () => {
  const gatehouse = await startGatehouse({ script: () => ({ text: FORBIDDEN }) });
  await pinProbe(gatehouse, { settings: { reason: 'Incumbent' } });
  await pinProbe(gatehouse, { settings: { reason: 'Candidate' }, alias: 'candidate' });
  await gatehouse.client.arm({ plugin: 'probe', stages: ['model.request'] });

  expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject({ outcome: 'forwarded', standing: 'would_block' });
  const { verdicts, stopMessage } = await exchangeOf(gatehouse, prompt(FORBIDDEN));
  expect(stopMessage).toContain('Incumbent');
  expect(verdicts).toMatchObject([
    { plugin: 'probe', mode: 'enforce', decision: 'block' },
    { plugin: 'candidate', mode: 'observe', decision: 'block', reason: 'Candidate' },
  ]);
});

test("one armed plugin's allow does not outvote another's block, and a broken observer stops nothing", async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { manifest: { content: { lease: 'digests' } }, alias: 'blind', armed: true });
  await pinProbe(gatehouse, { armed: true });
  await pinProbe(gatehouse, { manifest: { stages: ['bridge.ingress'] }, alias: 'broken' });
  expect((await exchangeOf(gatehouse, prompt(FORBIDDEN))).standing).toBe('blocked');
  expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject({ outcome: 'forwarded', standing: 'unjudged' });
});
