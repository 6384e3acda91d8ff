import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { homeAt } from '../../src-main/home/paths.ts';
import { Thread } from '../../src-main/record/thread.ts';
import { trace as traceInThreads } from '../../src-main/trace/trace.ts';
import type { Tracer } from '../../src-main/trace/tracer.ts';
import { assistant, call, dialogue, image, PNG, result, user } from '../insight/support.ts';
import { everythingStored, openRecord, withRecord } from '../record/files.ts';
import { callApi } from '../support/api.ts';
import { CLI, prompt, startGatehouse } from '../support/gatehouse.ts';
import { startProvider } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

async function start() {
  const { script, speaker } = dialogue();
  const gatehouse = await startGatehouse({ script });
  const trace = async (text: string) => (await gatehouse.log(), gatehouse.client.prove.trace(text));
  return { gatehouse, say: speaker(gatehouse.proxy), trace };
}

test('it tells when a text was first sent, to whom, what read it and how often it was resent', async () => {
  const { gatehouse, say, trace } = await start();
  const read = [
    user('go'),
    assistant(call('a', 'Read', { file_path: '/shop/.env' })),
    user(result('a', 'K=xhunter2x')),
  ];
  await say([user('go')]);
  await say(read);
  await say([...read, assistant('Done.'), user('more')]);
  await say(read, { path: '/claude/openrouter/v1/messages' });
  const [, first, second] = await gatehouse.log();

  expect(await trace('hunter2')).toMatchObject({
    answer: 'sent',
    timesSent: 3,
    trails: [
      {
        provider: 'anthropic',
        origin: gatehouse.provider.url,
        count: 2,
        first: { id: first.id, at: first.at, session: 's', item: { kind: 'tool_result' }, call: 'Read /shop/.env' },
        last: { id: second.id },
      },
      { provider: 'openrouter', count: 1 },
    ],
  });
  const { stdout } = await gatehouse.cli(['trace', '-'], { input: '\ufeffhunter2\r\n' });
  expect(stdout).toContain('Yes, it was sent. It went to anthropic and openrouter. It was resent 2 times.');
  expect(stdout).toMatch(/Read by +Read \/shop\/\.env/);
  expect(stdout).not.toContain('hunter2');
  expect((await trace('Hunter2')).answer).toBe('not_found');

  const startThread = (onSearched) => {
    const thread = new Thread<Tracer, number>(join(CLI, '..', 'tracer.js'), homeAt(gatehouse.home), onSearched);
    onTestFinished(() => thread.terminate());
    return thread;
  };
  const inTwoThreads = await traceInThreads('hunter2', { startThread, onProgress: () => {}, threadsFor: () => 2 });
  expect(inTwoThreads).toEqual(await trace('hunter2'));
});

test('it finds a text wherever and however a request carried it', async () => {
  const { gatehouse, say, trace } = await start();
  const awkward = 'C:\\new\\"é😀"/x';
  const noise = Array.from({ length: 30_000 }, (_, n) => (n * 7919).toString(36)).join(' ');
  const chatCall = { id: 'c', type: 'function', function: { name: 'sh', arguments: JSON.stringify({ a: awkward }) } };
  await gatehouse.send(
    { messages: [{ role: 'assistant', tool_calls: [chatCall] }] },
    { path: '/a/openai/chat/completions' },
  );
  await gatehouse.send('{"messages":[{"role":"user","content":"p\\u00E4ss\\/w\\u006frd"}]}');
  await say([user(noise)], { body: { metadata: { user_id: 'in-metadata' } }, headers: { 'user-agent': 'in-header' } });
  await gatehouse.send('k=in+a+form%21', { path: '/a/anthropic/in%20the%20path' });
  await gatehouse.send(gzipSync(JSON.stringify(prompt('in-gzip'))), { headers: { 'content-encoding': 'gzip' } });
  await say([user(result('a', '     1→-----BEGIN-----\n     2→MIIEvQIBADANBgkqhkiG9w0\n     3→end'))]);

  const [before, after] = withRecord(gatehouse.home, (db) =>
    db.prepare<[], number>('SELECT id FROM chunks WHERE length(data) > 3000').pluck().all(),
  );
  expect(after, 'the long text was cut into chunks').toBe(before + 1);
  const places = {
    [awkward]: 'item',
    'päss/word': 'item',
    [noise.slice(5000, 65_000)]: 'item',
    'in-metadata': 'body',
    '"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"0 63z': 'body',
    'user-agent: in-header': 'header',
    'in the path': 'path',
    'in a form!': 'item',
    'in-gzip': 'item',
  };
  for (const [text, place] of Object.entries(places)) {
    const { answer, trails } = await trace(text);
    expect([text, answer, trails[0]?.first.place]).toEqual([text, 'sent', place]);
  }
  const { stdout } = await gatehouse.cli(['trace', '-----BEGIN-----\nMIIEvQIBADANBgkqhkiG9w0\nend', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ answer: 'sent', line: 2 });
});

test('it tells what left from what did not', async () => {
  const { gatehouse, say, trace } = await start();
  await pinProbe(gatehouse, {
    armed: true,
    manifest: { stages: ['model.request', 'model.response', 'spawn.handoff', 'bridge.ingress'] },
  });
  const closed = await startProvider();
  await gatehouse.client.setProvider('closed', closed.url);
  await closed.close();
  const submit = (stage: 'spawn.handoff' | 'bridge.ingress', content: string) =>
    gatehouse.client.submit({ stage, agent: 'claude', headline: 'x', items: [{ kind: 'file', path: 'f', content }] });

  await say([user(`request-stopped ${FORBIDDEN}`)]);
  await say([user('reply-stopped')], { reply: { text: FORBIDDEN } });
  await say([user('refused')], { reply: { status: 401, json: {} } });
  await say([user('hung-up')], { reply: { handle: (response) => response.destroy() } });
  await say([user('no-provider')], { path: '/claude/unknown/v1/messages' });
  await say([user('no-connection')], { path: '/claude/closed/v1/messages' });
  const inDeltas = (frames) =>
    frames.flatMap((frame) =>
      frame.data.delta?.text
        ? ['said-b', 'y', '-model'].map((text) => ({
            ...frame,
            data: { ...frame.data, delta: { ...frame.data.delta, text } },
          }))
        : frame,
    );
  await say([user('hello')], { reply: { edit: inDeltas } });
  await submit('spawn.handoff', 'handed-over');
  await submit('bridge.ingress', 'push-passed');
  await submit('bridge.ingress', `push-stopped ${FORBIDDEN}`);

  const answers = {
    'request-stopped': 'stopped',
    'reply-stopped': 'sent',
    refused: 'sent',
    'hung-up': 'maybe_sent',
    'no-provider': 'unsent',
    'no-connection': 'unsent',
    'said-by-model': 'from_model',
    'handed-over': 'handed_off',
    'push-passed': 'pushed',
    'push-stopped': 'stopped',
  };
  for (const [text, answer] of Object.entries(answers))
    expect([text, (await trace(text)).answer]).toEqual([text, answer]);
  expect(gatehouse.provider.exchanges.some(({ sent }) => sent.includes('said-by-model'))).toBe(false);

  const arrived = Promise.withResolvers<void>();
  void say([user('under-way')], { reply: { handle: () => arrived.resolve() } }).catch(() => {});
  await arrived.promise;
  await expect.poll(async () => (await gatehouse.client.prove.trace('under-way')).answer).toBe('maybe_sent');
  await gatehouse.restart('SIGKILL');
  expect((await trace('under-way')).answer).toBe('maybe_sent');
});

test('it owns up to what it cannot search, and keeps the text nowhere', async () => {
  const { gatehouse, say, trace } = await start();
  const key = 'sk-only-ever-in-a-header';
  expect(await trace(key)).toMatchObject({ answer: 'not_found', searched: { exchanges: 0 }, blindSpots: [] });
  await say([user(image(PNG))], { headers: { 'x-api-key': key } });
  expect((await gatehouse.cli(['trace', key])).stdout).toMatch(
    /^Not found in the record\.[^]*Images[^]*never recorded: x-api-key/,
  );
  expect((await callApi(gatehouse, 'POST /api/trace', { text: ' \n' })).json.error).toBe('Give some text to trace.');
  expect((await callApi(gatehouse, 'POST /api/trace', { text: key.repeat(3000) })).status).toBe(400);
  expect(everythingStored(gatehouse.home) + gatehouse.stderr()).not.toContain(key);

  await gatehouse.send('not gzip', { headers: { 'content-encoding': 'gzip' } });
  await say([user('to-be-erased')]);
  await gatehouse.client.erasing.forget({ exchange: (await gatehouse.last()).id, side: 'request', item: '0' });
  await say([user('to-be-blanked')]);
  await say([user('to-be-edited')]);
  await gatehouse.log();
  withRecord(gatehouse.home, (db) => {
    db.exec(`UPDATE chunks SET data = NULL WHERE instr(data, CAST('to-be-blanked' AS BLOB))`);
    db.exec(`UPDATE chunks SET data = x'00' WHERE instr(data, CAST('to-be-edited' AS BLOB))`);
  });
  const { blindSpots } = await trace('to-be-e');
  expect(blindSpots.map(({ kind }) => kind)).toEqual([
    'erased',
    'erased',
    'damaged',
    'unreadable',
    'media',
    'withheld',
  ]);
  expect(blindSpots[2].what).toContain('2 edited or damaged exchanges');
  expect((await gatehouse.cli(['trace', 'to-be-e'])).stdout).toContain('but part of the record cannot be searched');
});

test('it owns up to traffic that waits for a locked record', async () => {
  const { gatehouse, say } = await start();
  const lock = openRecord(gatehouse.home).exec('BEGIN IMMEDIATE');
  await say([user('during-the-gap')]);
  await expect.poll(async () => (await gatehouse.client.status()).recordProblem).not.toBeNull();
  expect((await gatehouse.client.prove.trace('during-the-gap')).blindSpots).toMatchObject([{ kind: 'gap' }]);
  lock.close();
  await expect.poll(async () => (await gatehouse.client.prove.trace('during-the-gap')).answer).toBe('sent');
});
