// What agents send that no SDK does, through the real proxy.
import { zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { splitEvents } from '../../src-main/dialects/event-stream.ts';
import { HOLDS_ALL, HOLDS_CALLS } from '../exchange/support.ts';
import { errorOf, signal } from '../proxy/support.ts';
import { startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { bytesOf } from './support.ts';

const RESPONSES = '/codex/chatgpt/responses';
const CODE_ASSIST = '/gemini/gemini-code-assist/v1internal';
const contentsOf = (text: string) => ({ contents: [{ role: 'user', parts: [{ text }] }] });

test("Codex's upgrade gets a 426, and its zstd requests are judged and forwarded as they came", async () => {
  const gatehouse = await startGatehouse({ script: () => ({ command: 'ls' }) });
  const probe = await pinProbe(gatehouse, HOLDS_ALL);
  const upgrade = { connection: 'Upgrade', upgrade: 'websocket' };
  expect((await gatehouse.send(undefined, { path: RESPONSES, method: 'GET', headers: upgrade })).status).toBe(426);

  const tools = {
    type: 'additional_tools',
    tools: [{ type: 'namespace', name: 'functions', tools: [{ name: 'exec' }] }],
  };
  const packed = (content: string) =>
    zstdCompressSync(bytesOf({ stream: true, input: [tools, { role: 'user', content }] }));
  const options = { path: RESPONSES, headers: { 'content-encoding': 'zstd' } };
  const refused = await gatehouse.send(packed(FORBIDDEN), options);
  expect([refused.status, errorOf(refused).code]).toEqual([400, 'invalid_prompt']);

  const { bytes } = await gatehouse.send(packed('Hi'), options);
  expect(gatehouse.provider.exchanges).toMatchObject([{ raw: packed('Hi'), sent: bytes }]);
  expect(JSON.parse(probe.calls().at(-1)!.items[0].text!)).toEqual({
    name: 'exec',
    input: 'text(await tools.exec_command({"cmd":"ls"}));',
  });
});

test('token counts and set-up calls are judged, and work while armed', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, HOLDS_ALL);
  const requests: Record<string, (text: string) => object> = {
    '/codex/openai/v1/responses/input_tokens': (input) => ({ input }),
    '/gemini/gemini/v1beta/models/pro:countTokens': contentsOf,
    [`${CODE_ASSIST}:countTokens`]: (text) => ({ request: contentsOf(text) }),
    [`${CODE_ASSIST}:loadCodeAssist`]: (ideType) => ({ metadata: { ideType } }),
  };
  for (const [path, bodyOf] of Object.entries(requests)) {
    const { status, bytes } = await gatehouse.send(bodyOf('Hi'), { path });
    expect([status, bytes]).toEqual([200, gatehouse.provider.exchanges.at(-1)?.sent]);
    expect((await gatehouse.send(bodyOf(FORBIDDEN), { path })).status).toBe(400);
  }
});

test("a call in Gemini's list of chunks is stopped", async () => {
  const gatehouse = await startGatehouse({ script: () => ({ text: 'On it', command: `echo ${FORBIDDEN}` }) });
  await pinProbe(gatehouse, HOLDS_CALLS);
  const refused = await gatehouse.send(contentsOf('Hi'), {
    path: '/sdk/gemini/v1beta/models/pro:streamGenerateContent',
  });
  expect(errorOf(refused)).toMatchObject({ code: 400, status: 'INVALID_ARGUMENT' });
  expect(await gatehouse.last()).toMatchObject({ outcome: 'stopped', tools: ['Bash'] });
});

/** The stream of a reply whose text went out live, and whose call was then blocked. */
async function stoppedAfterText(path: string, body: object) {
  const hasText = signal();
  const gatehouse = await startGatehouse({
    script: () => ({ text: 'On it', command: `echo ${FORBIDDEN}`, before: { tool: () => hasText.promise } }),
  });
  await pinProbe(gatehouse, HOLDS_CALLS);
  const reads: string[] = [];
  const { bytes } = await gatehouse.send(body, {
    path: `${path}:streamGenerateContent?alt=sse`,
    onData(soFar) {
      reads.push(String(soFar).slice(reads.join('').length));
      if (soFar.includes(' it')) hasText.resolve();
    },
  });
  return { reads, lastEvent: JSON.parse(splitEvents(bytes).at(-1)!.data), exchange: await gatehouse.last() };
}

const finishedWith = (message: string | null) => ({
  candidates: [{ content: { parts: [{ text: `\n\n${message}` }] }, finishReason: 'SAFETY' }],
});

test("Gemini's stream ends with a bare error on its own, and then a finish for clients that skip it", async () => {
  const { reads, lastEvent, exchange } = await stoppedAfterText('/gemini/gemini/v1beta/models/pro', contentsOf('Hi'));
  expect(reads).toContain(
    JSON.stringify({ error: { code: 400, status: 'INVALID_ARGUMENT', message: exchange.stopMessage } }),
  );
  expect(lastEvent).toMatchObject(finishedWith(exchange.stopMessage));
});

test("Code Assist's stream ends with our message as its last words", async () => {
  const body = { model: 'pro', request: { ...contentsOf('Hi'), session_id: 'talk' } };
  const { lastEvent, exchange } = await stoppedAfterText(CODE_ASSIST, body);
  expect(lastEvent).toMatchObject({ response: finishedWith(exchange.stopMessage) });
  expect(exchange).toMatchObject({ outcome: 'stopped', model: 'pro', session: 'talk' });
});
