import { hash } from 'node:crypto';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { afterCall, exchangeOf, guardrail, IMAGE, saying } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

const CALL = '{"input":{"command":"ls"},"name":"Bash"}';
const fourFields = (id: string, kind: string, text: string) => ({
  id,
  kind,
  digest: `sha256:${hash('sha256', text)}`,
  size: Buffer.byteLength(text),
});

test('a text lease gets the four fields, the text and the tool', async () => {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { settings: { reason: 'No' }, armed: true });
  await gatehouse.send(afterCall({ command: 'ls' }, 'café 🍎'), { headers: { 'x-claude-code-session-id': 'one' } });

  expect(probe.starts()).toMatchObject([
    { protocol: 1, settings: { reason: 'No' }, dataDir: join(gatehouse.home, 'plugin-data', 'probe') },
  ]);
  const common = { agent: 'claude', guardrails: [], session: 'one' };
  expect(probe.calls()).toEqual([
    {
      ...common,
      stage: 'model.request',
      items: [
        { ...fourFields('0', 'user_message', 'Go'), text: 'Go' },
        { ...fourFields('1', 'tool_call', CALL), text: CALL, name: 'Bash' },
        { ...fourFields('2', 'tool_result', 'café 🍎'), text: 'café 🍎', name: 'Bash' },
      ],
    },
    { ...common, stage: 'model.response', items: [{ ...fourFields('0', 'assistant_message', 'done'), text: 'done' }] },
  ]);
});

test('a digests lease gets the four fields and nothing else', async () => {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { manifest: { content: { lease: 'digests' } }, armed: true });
  await gatehouse.send(afterCall({ command: 'ls' }, FORBIDDEN));
  expect(probe.calls()[0].items).toEqual([
    fourFields('0', 'user_message', 'Go'),
    fourFields('1', 'tool_call', CALL),
    fourFields('2', 'tool_result', FORBIDDEN),
  ]);
});

test('an image is handed over as an empty item', async () => {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { armed: true });
  await gatehouse.send(prompt([IMAGE]));
  expect(probe.calls()[0].items).toEqual([{ ...fourFields('0', 'image', ''), text: '' }]);
});

test('an item over its ceiling is left out, and an allow then counts as an error', async () => {
  const gatehouse = await startGatehouse();
  const content = { lease: 'text', maxItemBytes: 20 };
  const probe = await pinProbe(gatehouse, { manifest: { content, perItem: true }, armed: true });
  const atCeiling = 'é'.repeat(10);
  const over = `${atCeiling}x`;

  expect(await exchangeOf(gatehouse, saying(atCeiling))).toMatchObject({ standing: 'allowed' });
  // The second round shows that the allow was not remembered for the item left out.
  for (let round = 0; round < 2; round++) {
    expect(await exchangeOf(gatehouse, saying(atCeiling, over))).toMatchObject({
      outcome: 'stopped',
      standing: 'unjudged',
      request: { decision: 'error', omitted: ['1'], reason: expect.stringContaining('maxItemBytes') },
    });
  }
  expect(probe.calls().at(-1)?.items).toEqual([{ ...fourFields('1', 'user_message', over), omitted: true }]);
  expect((await exchangeOf(gatehouse, saying(over, FORBIDDEN))).request).toMatchObject({ decision: 'block' });
  expect(gatehouse.provider.exchanges).toHaveLength(1);
});

test('an exchange over its ceiling is not handed over, however much of it is remembered', async () => {
  const gatehouse = await startGatehouse();
  const content = { lease: 'text', maxExchangeBytes: 10 };
  const probe = await pinProbe(gatehouse, { manifest: { content, perItem: true }, armed: true });
  expect((await exchangeOf(gatehouse, saying('12345', '67890'))).standing).toBe('allowed');

  const asked = probe.calls().length;
  expect(await exchangeOf(gatehouse, saying('12345', '67890', 'x'))).toMatchObject({
    outcome: 'stopped',
    request: { decision: 'error', reason: expect.stringContaining('maxExchangeBytes') },
  });
  expect(probe.calls()).toHaveLength(asked);
});

test('`reads` narrows to the kinds of the enabled guardrails, plus `other`', async () => {
  const gatehouse = await startGatehouse();
  const guardrails = [
    guardrail('results', { reads: { 'model.request': ['tool_result'] } }),
    guardrail('calls', { reads: { 'model.request': ['tool_call'] } }),
    guardrail('all'),
  ];
  const probe = await pinProbe(gatehouse, { manifest: { guardrails }, armed: true });
  const body = afterCall({ command: 'ls' }, 'files');
  body.messages.push({ role: 'user', content: [{ type: 'hologram' }] });

  for (const [enabled, kinds] of [
    ['results', 'tool_result other'],
    ['results calls', 'tool_call tool_result other'],
    ['results all', 'user_message tool_call tool_result other'],
  ]) {
    await gatehouse.client.setGuardrails('claude', enabled.split(' '));
    await gatehouse.send(body);
    const call = probe.calls().findLast(({ stage }) => stage === 'model.request')!;
    expect(call.guardrails.join(' ')).toBe(enabled);
    expect(call.items.map(({ kind }) => kind).join(' ')).toBe(kinds);
  }
});

test('what is not read counts against no ceiling, and with nothing to hand over the record says skipped', async () => {
  const gatehouse = await startGatehouse();
  const manifest = {
    content: { lease: 'text', maxItemBytes: 10, maxExchangeBytes: 10 },
    guardrails: [guardrail('results', { reads: { 'model.request': ['tool_result'] } })],
  };
  const probe = await pinProbe(gatehouse, { manifest, armed: true });
  expect(await exchangeOf(gatehouse, prompt(FORBIDDEN))).toMatchObject({
    outcome: 'forwarded',
    standing: 'not_asked',
    request: { decision: 'skipped' },
    response: { decision: 'skipped' },
  });
  expect(probe.calls()).toEqual([]);
  expect((await exchangeOf(gatehouse, afterCall({ command: 'a long command' }, 'short'))).standing).toBe('allowed');
});

test('a model stage that the manifest does not list is an error, which stops traffic only if armed by name', async () => {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { manifest: { stages: ['model.request'] }, armed: true });
  const response = { decision: 'error', reason: expect.stringContaining('does not list') };
  expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject({
    outcome: 'forwarded',
    standing: 'unjudged',
    response,
  });

  await gatehouse.client.arm({ stages: ['model.response'] });
  expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject({ outcome: 'stopped', response });
  expect(probe.calls().map(({ stage }) => stage)).toEqual(['model.request', 'model.request']);
});
