import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withRecord } from '../record/files.ts';
import { callApi } from '../support/api.ts';
import { actPath } from '../support/home-files.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { HOSTILE, OTHER, recorded } from './support.ts';

const times = (text: string, part: string) => text.split(part).length - 1;

test('HAR and JSON Lines have the bytes that passed', async () => {
  const { gatehouse, exported, ids } = await recorded();
  const binary = Buffer.from([0xff, 0, 0xfe]);
  await gatehouse.client.disarm();
  await gatehouse.send(binary, {
    path: '/claude/anthropic/upload?beta=true',
    headers: { 'x-claude-code-session-id': 's' },
  });
  await gatehouse.log();
  const [, second] = gatehouse.provider.exchanges;

  const { log } = JSON.parse(await exported('har'));
  expect(log).toMatchObject({ version: '1.2', creator: { name: 'Gatehouse' } });
  expect(log.entries).toMatchObject([
    { _gatehouse: { id: ids[0] }, cache: {} },
    {
      request: { method: 'POST', url: `${gatehouse.provider.url}/v1/messages`, postData: { text: String(second.raw) } },
      response: { status: 200, content: { size: second.sent.length, text: String(second.sent) } },
    },
    { response: { status: 0 }, comment: expect.stringContaining('Gatehouse blocked') },
    {
      request: {
        queryString: [{ name: 'beta', value: 'true' }],
        postData: { text: binary.toString('base64'), _encoding: 'base64' },
      },
    },
  ]);
  for (const { time, timings } of log.entries)
    expect(time).toBe(timings.blocked + timings.send + timings.wait + timings.receive);

  const lines = (await exported('jsonl'))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines[1]).toMatchObject({
    id: ids[1],
    request: { body: String(second.raw) },
    response: { items: [{ text: HOSTILE }] },
  });
  expect(lines[1].request.newItems.map(({ kind }) => kind)).toEqual(['tool_result', 'image']);
  expect(lines[2]).toMatchObject({ outcome: 'stopped', response: null });
  expect(Buffer.from(lines[3].request.body, lines[3].request.encoding)).toEqual(binary);
});

test('the page shows each thing once, and recorded text stays text', async () => {
  const page = await (await recorded()).exported('html');
  const shown = page.replaceAll(/<summary>.*?<\/summary>|<h1>.*?<\/h1>/g, '');
  const counts = ['the-system-prompt', 'the-file-that-was-read', 'Reading.', 'alert(1)', 'carry on', OTHER].map(
    (part) => times(shown, part),
  );
  expect(counts).toEqual([1, 1, 1, 1, 2, 0]);
  expect(page).toContain(`<mark>${FORBIDDEN}</mark>`);
  expect(page).not.toContain('<script');
  expect(page).not.toContain('\u001b');
  expect(page.match(/(src|href)="[^"]{5}/g)).toEqual([expect.stringContaining('href="#'), 'src="data:']);
  const style = createHash('sha256')
    .update(/<style>([^]*)<\/style>/.exec(page)![1])
    .digest('base64');
  expect(page).toContain(`content="default-src 'none'; style-src 'sha256-${style}';`);
});

test('the command warns of findings, writes a private file, and overwrites only when told to', async () => {
  const { gatehouse } = await recorded();
  const cwd = join(gatehouse.folder, 'out');
  mkdirSync(cwd);
  const run = (...args: string[]) => gatehouse.cli(['export', ...args], { cwd });

  const { stdout, stderr } = await run('--session', 's', '--json');
  expect(stderr).toBe('Warning: It holds known findings, and nothing is redacted: probe in 1 exchange.\n');
  const { file } = JSON.parse(stdout);
  expect(file).toMatch(/out.gatehouse-[\d-]{10}-s\.gatehouse$/);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const page = join(cwd, 'Review.HTML');
  writeFileSync(page, 'mine', { mode: 0o644 });
  expect(await run('session:s', '--output', page)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(readFileSync(page, 'utf8')).toBe('mine');
  expect(await run('session:s', '-verdict:blocked', '--output', page, '--force')).toMatchObject({
    code: 0,
    stderr: '',
  });
  expect([readFileSync(page, 'utf8').slice(0, 9), statSync(page).mode & 0o777]).toEqual(['<!doctype', 0o600]);

  expect((await run('session:nobody')).stderr).toContain('nothing to export');
  expect((await run('--output', 'no/such.har')).stderr).toContain('its folder does not exist');
  expect(readdirSync(cwd)).toHaveLength(2);
});

test('the API previews findings, and a link works once', async () => {
  const { gatehouse } = await recorded();
  const { json: preview } = await callApi(gatehouse, 'POST /api/export/preview', { filter: 'session:s' });
  expect(preview).toMatchObject({ exchanges: 3, sessions: 1, findings: [{ guardrail: 'probe', exchanges: 1 }] });
  expect((await callApi(gatehouse, 'POST /api/export/link', { filter: '' }, {})).status).toBe(401);
  const { path } = await gatehouse.client.prove.exportLink({ filter: 'session:s', format: 'html' });
  const download = await fetch(gatehouse.control + path);
  expect(download.headers.get('content-disposition')).toBe(`attachment; filename="${preview.name}.html"`);
  expect(await download.text()).toMatch(/<\/html>\n$/);
  expect((await fetch(gatehouse.control + path)).status).toBe(404);
});

test('content that fails verification is refused', async () => {
  const { gatehouse, exported, ids } = await recorded();
  await gatehouse.restart();
  async function refusalAfter(edit: string) {
    withRecord(gatehouse.home, (db) =>
      db.exec(`CREATE TABLE e AS SELECT * FROM entries; CREATE TABLE c AS SELECT * FROM chunks; ${edit}`),
    );
    const { code, json } = await callApi(gatehouse, 'POST /api/export', { filter: 'session:s', format: 'har' });
    withRecord(gatehouse.home, (db) =>
      db.exec('REPLACE INTO entries SELECT * FROM e; REPLACE INTO chunks SELECT * FROM c; DROP TABLE e; DROP TABLE c'),
    );
    return `${String(code)}: ${json.error}`;
  }
  expect(await refusalAfter(`UPDATE entries SET json = json || ' ' WHERE seq = 11`)).toMatch(
    /^conflict: .*entry 11 was edited/,
  );
  expect(await refusalAfter('DELETE FROM entries WHERE seq = 11')).toContain('entry 11 was removed');
  expect(await refusalAfter('DELETE FROM entries WHERE seq = (SELECT max(seq) FROM entries)')).toContain('cut short');
  // What is blanked with no tombstone is not erased, and the record key must not sign it as that.
  for (const data of [`x'00'`, 'NULL'])
    expect(await refusalAfter(`UPDATE chunks SET data = ${data} WHERE id = 2`)).toContain(
      `the request of exchange ${ids[0]} was edited`,
    );
  expect(await refusalAfter('UPDATE entries SET json = NULL WHERE seq = 11')).toMatch(
    /^conflict: .*fails verification/,
  );

  writeFileSync(actPath(gatehouse.home, 9), readFileSync(actPath(gatehouse.home, 8)));
  await expect(exported('bundle')).rejects.toThrow('act 9 was edited or removed');
});
