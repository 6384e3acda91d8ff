import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { constants, createGzip } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import type { WindowEvent } from '../../src-main/contract/api.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

async function listen({ client }: Gatehouse, as: 'watch' | 'follow' = 'watch') {
  const events: WindowEvent[] = [];
  const abort = new AbortController();
  client[as]((event: WindowEvent) => events.push(event), abort.signal).catch(() => {});
  onTestFinished(() => abort.abort());
  await expect.poll(() => events[0]?.type).toBe('status');
  return () => events.flatMap((event) => (event.type === 'reply' ? [event.text] : []));
}

test.each([
  ['/claude/anthropic/v1/messages', prompt('Hi', { stream: true })],
  ['/codex/openai/responses', { model: 'm', input: 'Hi', stream: true }],
  ['/opencode/openai/chat/completions', prompt('Hi', { stream: true })],
  ['/gemini/gemini/v1beta/models/m:streamGenerateContent?alt=sse', { contents: [{ parts: [{ text: 'Hi' }] }] }],
])('a window that opens during a reply to %s gets its text so far, and a script does not', async (path, body) => {
  const { promise: finished, resolve: finish } = Promise.withResolvers<void>();
  const gatehouse = await startGatehouse({ script: () => ({ text: 'So far', before: { end: () => finished } }) });
  const script = await listen(gatehouse, 'follow');
  const reply = gatehouse.send(body, { path });
  await expect.poll(() => String(gatehouse.provider.exchanges[0]?.sent)).toContain('far');

  const window = await listen(gatehouse);
  await expect.poll(() => window().at(-1)).toBe('So far');
  finish();
  await reply;
  expect(script()).toEqual([]);
});

test('a compressed reply is shown as it grows, and one that turns to nonsense goes on to the agent', async () => {
  const gzip = createGzip({ flush: constants.Z_SYNC_FLUSH });
  const headers = { 'content-type': 'text/event-stream', 'content-encoding': 'gzip' };
  const gatehouse = await startGatehouse({
    script: () => ({ handle: (res) => gzip.pipe(res.writeHead(200, headers)) }),
  });
  const window = await listen(gatehouse);
  const reply = gatehouse.send(prompt('Hi', { stream: true }), { path: '/a/openai/chat/completions' });
  for (const [content, soFar] of [
    ['One', 'One'],
    [' two', 'One two'],
  ]) {
    gzip.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content } }] })}\n\n`);
    await expect.poll(() => window().at(-1)).toBe(soFar);
  }
  gzip.end(Buffer.from([0xff, 0xfe, 10, 10]));
  expect((await reply).status).toBe(200);
  expect(gatehouse.stderr()).toBe('');
});

test('with a window open, the search index catches up unasked', async () => {
  const gatehouse = await startGatehouse();
  await gatehouse.send(prompt('pomegranates'));
  const file = join(gatehouse.home, 'record', 'search-1.db');
  expect(existsSync(file)).toBe(false);

  await listen(gatehouse);
  const indexed = () => {
    const db = new Sqlite(file, { readonly: true, fileMustExist: true });
    onTestFinished(() => void db.close());
    return db.prepare(`SELECT count(*) FROM words('pomegranates')`).pluck().get();
  };
  await expect.poll(indexed, { interval: 500 }).toBe(1);
});

test("sessions take in their run's hand-off, and are told apart where one id begins another", async () => {
  const gatehouse = await startGatehouse();
  const { client, folder } = gatehouse;
  await pinProbe(gatehouse);
  const { run } = await client.startRun('claude', folder);
  const items = [{ kind: 'prompt' as const, content: 'Begin' }];
  await client.submit({ stage: 'spawn.handoff', agent: 'claude', run, headline: 'Hand-off', items });
  const path = `/claude~${run}/anthropic/v1/messages`;
  const headers = { 'x-claude-code-session-id': 's1' };
  await gatehouse.send(prompt('Begin'), { path, headers });
  await gatehouse.send(prompt(FORBIDDEN), { path, headers: { ...headers, 'x-claude-code-agent-id': 'helper' } });
  await gatehouse.send(prompt('Other'), { headers: { 'x-claude-code-session-id': 's10' } });
  await gatehouse.send(prompt('Alone'));
  await gatehouse.log();

  expect(await client.sessions()).toMatchObject([
    { id: null, agent: 'claude', exchanges: 1 },
    { id: 's10', title: 'Other', exchanges: 1 },
    { id: 's1', title: 'Begin', runs: [run], exchanges: 3, flagged: { blocked: 0, would_block: 1 } },
  ]);
  expect(await client.sessions(1)).toHaveLength(1);
  expect(await client.subagents('s1')).toEqual([{ id: 'helper', parent: null, title: FORBIDDEN, exchanges: 1 }]);
  for (const [filter, count] of Object.entries({
    'session:s1': 3,
    'session:s': 4,
    'session:none': 1,
    'subagent:helper': 1,
  }))
    expect([filter, (await gatehouse.log(filter)).length]).toEqual([filter, count]);
  expect(await client.filterValues('session')).toContainEqual({ value: 's1', count: 2 });
  expect(await client.filterValues('verdict')).toContainEqual({ value: 'would_block', count: 1 });
  await expect(client.sessions(0)).rejects.toThrow('limit');
});
