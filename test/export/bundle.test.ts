import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { verifyBundle } from '../../src-main/export/verify-bundle.ts';
import { digestOf } from '../../src-main/signing/digest.ts';
import { newPrivateKey, publicKeyOf } from '../../src-main/signing/signatures.ts';
import { signDocument } from '../../src-main/signing/signed-file.ts';
import { withRecord } from '../record/files.ts';
import { runCli, scratchFolder } from '../support/gatehouse.ts';
import { OTHER, recorded } from './support.ts';

async function problemOf(bundle: string | Buffer, signer?: string) {
  const verification = await verifyBundle([Buffer.from(bundle)], signer);
  return verification.ok ? 'none' : verification.problem;
}

const chunksOf = (bundle: string) => [...bundle.matchAll(/^chunk (.*)/gm)].map(([, base64]) => atob(base64));

/** What anyone can do who has read the format: list the entries anew, and sign with a key of their own. */
function resigned(bundle: string, key = newPrivateKey()) {
  const entries = [...bundle.matchAll(/^entry (.*)/gm)].map(([, json]) => digestOf(json).slice(7));
  const list = bundle.match(/^listed .*\n/gm)!.map((line, at) => line.replace(/\w{64}/, entries[at]));
  const header = { ...JSON.parse(bundle.split('\n')[0]), key: publicKeyOf(key), list: digestOf(list.join('')) };
  return signDocument(key, header) + list.join('') + bundle.slice(bundle.indexOf('\nentry ') + 1);
}

test('a bundle has its session once, nothing of others, and verifies where there is no home', async () => {
  const { gatehouse, exported, other } = await recorded();
  const bundle = await exported('bundle');
  const content = bundle + chunksOf(bundle).join('');
  expect(chunksOf(bundle).filter((chunk) => chunk.includes('the-file-that-was-read'))).toHaveLength(1);
  for (const foreign of [OTHER, other.id, 'other-agent', 'a-private-setting', 'sk-dummy'])
    expect(content).not.toContain(foreign);
  const policies = [...bundle.matchAll(/^entry (\{"type":"policy".*)/gm)].map(([, json]) => JSON.parse(json));
  const acts = await gatehouse.client.acts();
  const inForce = { plugins: [{ alias: 'probe', armed: ['model.request', 'model.response'] }], exceptions: [] };
  expect(policies).toMatchObject(
    [9, 10].map((act) => ({ act, hash: acts.find(({ seq }) => seq === act)?.hash, inForce })),
  );

  const signer = (await gatehouse.cli(['fingerprint'])).stdout.trim();
  expect(await gatehouse.client.prove.verifyBundle(new Blob([bundle]), signer)).toMatchObject({
    ok: true,
    exchanges: 3,
    scope: 'session',
  });
  expect(await gatehouse.client.prove.verifyBundle(new Blob([Buffer.alloc(5e6)]))).toMatchObject({ ok: false });
  expect(await verifyBundle([Buffer.from(await exported('bundle', 'since:1h'))])).toMatchObject({
    scope: 'selection',
    sessions: 2,
  });
  await gatehouse.kill();

  const elsewhere = scratchFolder();
  const [home, file] = [join(elsewhere, 'no-home'), join(elsewhere, 'bundle')];
  writeFileSync(file, `\ufeff${bundle.replaceAll('\n', '\r\n')}\r\n`);
  expect(await runCli(home, ['verify', file])).toMatchObject({ code: 0, stdout: expect.stringContaining(signer) });
  expect((await runCli(home, ['verify', file, '--signer', signer.slice(7).toUpperCase()])).stdout).toContain(
    'the expected key',
  );
  const forged = await runCli(home, ['verify', '-', '--signer', signer], {
    input: resigned(bundle.replace('"block"', '"allow"')),
  });
  expect(forged).toMatchObject({ code: 1, stdout: expect.stringContaining('signed with another key') });
  expect((await runCli(home, ['verify', `${file}-not`])).stderr).toContain('there is no such file');
  expect(existsSync(home)).toBe(false);
});

test('each kind of tampering is caught, and named', async () => {
  const { exported, ids } = await recorded();
  const bundle = await exported('bundle');
  // Entries 1 and 2 are policies, and each exchange has a request and a response.
  const [head, ...entries] = bundle.split(/^(?=entry )/m);
  const arranged = (...numbers: number[]) => head + numbers.map((number) => entries[number - 1]).join('');
  const within = (number: number, from: RegExp | string, to: string) =>
    head + entries.with(number - 1, entries[number - 1].replace(from, to)).join('');
  const [fourth, fifth] = [
    `entry 4 (the response of exchange ${ids[0]})`,
    `entry 5 (the request of exchange ${ids[1]})`,
  ];
  const body = `the headers or body of ${fifth} were edited, swapped or removed`;
  const lastParts = /^parts .*/m.exec(entries[3])![0];

  const cases = [
    [bundle, 'none'],
    [within(5, '"allow"', '"block"'), `${fifth} was edited`],
    [arranged(1, 2, 3, 4, 6, 7, 8), `${fifth} was removed`],
    [within(5, /^entry .*\n/, ''), `${fifth} was removed`],
    [arranged(1, 2, 3, 5, 4, 6, 7, 8), `${fourth} was reordered: ${fifth} stands in its place`],
    [within(5, /^/, 'entry {"type":"verdicts"}\n'), `something was inserted before ${fifth}`],
    [arranged(1, 2, 3, 4, 2, 5, 6, 7, 8), `something was inserted before ${fifth}`],
    [arranged(1, 2, 3, 4, 5, 6, 7, 8, 8), 'something was added after the last entry'],
    [arranged(1, 2, 3, 4), `it was cut short: of 8 entries, all from ${fifth} on are missing or incomplete`],
    [
      arranged(1, 2, 3, 4, 5).slice(0, -300),
      `it was cut short: of 8 entries, all from ${fifth} on are missing or incomplete`,
    ],
    [bundle.slice(0, head.length - 30), 'it was cut short before its first entry'],
    [within(5, /^chunk .*/m, `chunk ${btoa('edited')}`), body],
    [within(5, /^parts .*/m, lastParts), body],
    [within(5, /^chunk .*\n/m, ''), body],
    [within(5, /^parts /m, `chunk ${btoa('smuggled')}\nparts `), body],
    [bundle.replace(/^listed .*\n/m, ''), 'its list of entries is not the one that was signed'],
    [
      bundle.replace('\nentry ', `\nlisted ${'0'.repeat(64)} request a\nentry `),
      'its list of entries is not the one that was signed',
    ],
    [bundle.replace('"sessions":1', '"sessions":2'), 'its header or its signature was edited'],
    [bundle.replace('"version":1', '"version":2'), 'it has version 2 of the format, which needs a newer Gatehouse'],
  ];
  expect(await Promise.all(cases.map(([tampered]) => problemOf(tampered)))).toEqual(
    cases.map(([, problem]) => problem),
  );

  const bytes = Buffer.from(bundle);
  const place = fc.nat(bytes.length - 2);
  await fc.assert(
    fc.property(place, fc.nat(40), fc.uint8Array({ maxLength: 4 }), place, async (at, removed, added, split) => {
      const edited = Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
      const lines = (file: Buffer) => file.toString('latin1').split(/\r?\n/).filter(Boolean).join('\n');
      const { ok } = await verifyBundle([edited.subarray(0, split), edited.subarray(split)]);
      expect(ok).toBe(lines(edited) === lines(bytes));
      expect(await problemOf(bytes.subarray(0, at))).toMatch(/cut short|not a Gatehouse bundle/);
    }),
    { seed: 6, numRuns: 300 },
  );
});

test('a hostile bundle is refused before much of it is read', async () => {
  const bundle = await (await recorded()).exported('bundle');
  async function endless(start: string, filler: string) {
    const piece = Buffer.alloc(1 << 20, filler);
    let megabytes = 0;
    function* pieces() {
      for (yield Buffer.from(start); ; megabytes++) yield piece;
    }
    const verification = await verifyBundle(pieces());
    return { ...verification, megabytes };
  }
  expect(await endless('\u001f\u008b', '\0')).toMatchObject({
    megabytes: 0,
    problem: expect.stringContaining('not a Gatehouse bundle'),
  });
  expect(await endless('', '\n')).toMatchObject({ megabytes: 0, problem: expect.stringContaining('blank lines') });
  expect(await endless(`${bundle}chunk `, 'A')).toMatchObject({
    megabytes: 31,
    problem: expect.stringContaining('over 32 MB'),
  });

  const withEntry = (json: string) => resigned(bundle.replace(/^entry .*/m, `entry ${json}`));
  expect(await problemOf(withEntry('['.repeat(5000) + ']'.repeat(5000)))).toContain('nested over five hundred deep');
  expect(await problemOf(withEntry('7'))).toContain('is not an entry');
  expect(await problemOf(resigned(bundle.replace(/^(listed \w+ policy) 9/m, '$1 ../../etc/passwd')))).toContain(
    'list of entries',
  );
  expect(await problemOf(bundle.replace(/^parts .*/m, 'parts 1-999999999999'))).toContain('headers or body');
});

test('erased content is marked, and the bundle still verifies', async () => {
  const { gatehouse, exported, ids } = await recorded();
  const { items } = (await gatehouse.client.exchange(ids[0])).request;
  const item = items.find(({ kind }) => kind === 'system')!.id;
  await gatehouse.client.erasing.forget({ exchange: ids[0], side: 'request', item });
  const bundle = await exported('bundle');
  expect(await verifyBundle([Buffer.from(bundle)])).toMatchObject({ ok: true, erased: 3 });
  expect(chunksOf(bundle).join('')).not.toContain('the-system-prompt');
  expect(await exported('html')).toContain('was erased from the record');
  expect(JSON.parse((await exported('jsonl')).split('\n')[0]).request).toMatchObject({ erased: true });
  expect(JSON.parse(await exported('har')).log.entries[0].request.comment).toBe('Content was erased from the record.');
});

test('the documented commands check a bundle and the record, and fail on edited ones', async () => {
  const { gatehouse, exported } = await recorded();
  const manual = readFileSync(join(import.meta.dirname, '..', '..', 'docs', 'record.md'), 'utf8');
  const section = manual.slice(manual.indexOf('## Check signatures with openssl'));
  const [ofBundle, ofRecord] = [...section.matchAll(/```sh\n([^]*?)```/g)].map(([, script]) => script);
  const BUNDLE = join(gatehouse.folder, 'bundle');
  const env = { PATH: process.env['PATH'], BUNDLE, GATEHOUSE_HOME: gatehouse.home };
  const run = (script: string) =>
    String(execFileSync('sh', ['-ec', script], { cwd: gatehouse.folder, env, stdio: 'pipe' }));
  const bundle = await exported('bundle');
  const signer = (await gatehouse.cli(['fingerprint'])).stdout;
  await gatehouse.kill();

  writeFileSync(BUNDLE, bundle);
  expect(run(ofBundle)).toBe(`Signature Verified Successfully\nSigner: ${signer}`);
  for (const [from, to] of [
    ['"sessions":1', '"sessions":2'],
    ['"block"', '"allow"'],
    ['\nchunk W', '\nchunk X'],
  ]) {
    writeFileSync(BUNDLE, bundle.replace(from, to));
    expect(() => run(ofBundle)).toThrow('Command failed');
  }
  expect(run(ofRecord)).toBe('Signature Verified Successfully\n'.repeat(2));
  withRecord(gatehouse.home, (db) => db.exec(`UPDATE entries SET json = json || ' '`));
  expect(() => run(ofRecord)).toThrow('Command failed');
});
