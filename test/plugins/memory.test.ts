import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { afterCall, exchangeOf, guardrail, outcomeOf, saying } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

async function setUp(manifest: object = {}) {
  const gatehouse = await startGatehouse();
  const probe = await pinProbe(gatehouse, { manifest: { perItem: true, ...manifest }, armed: true });
  /** The texts of each call that a request causes at the request stage. */
  const batchesFor = async (body: unknown, agent?: string) => {
    const before = probe.calls().length;
    await exchangeOf(gatehouse, body, agent);
    return probe
      .calls()
      .slice(before)
      .filter(({ stage }) => stage === 'model.request')
      .map(({ items }) => items.map(({ text }) => text));
  };
  return { gatehouse, probe, batchesFor };
}

test('only what is new is handed over, wherever it stands, and with no session', async () => {
  const { gatehouse, probe, batchesFor } = await setUp();
  await gatehouse.send(saying('a', 'b'), { headers: { 'x-claude-code-session-id': 'one' } });
  expect(probe.calls()[0]).not.toHaveProperty('session');
  expect(await batchesFor(saying('c', 'b', 'a', 'c'))).toEqual([['c']]);
  expect(await batchesFor(saying('a', 'b', 'c'))).toEqual([]);
  expect((await gatehouse.last()).standing).toBe('allowed');
});

test('a plugin that is pinned in mid-session is handed the results that passed before it', async () => {
  const gatehouse = await startGatehouse();
  const history = afterCall({ command: 'ls' }, FORBIDDEN);
  expect(await exchangeOf(gatehouse, history)).toMatchObject({
    cause: { headline: `Bash: ls, ${FORBIDDEN.length} B` },
  });
  await pinProbe(gatehouse, { manifest: { perItem: true }, armed: true });
  expect((await exchangeOf(gatehouse, history)).request).toMatchObject({
    decision: 'block',
    findings: [{ item: '2' }],
  });
});

test('without `perItem`, everything is handed over every time', async () => {
  const { batchesFor } = await setUp({ perItem: false });
  await batchesFor(saying('a', 'b'));
  expect(await batchesFor(saying('a', 'b'))).toEqual([['a', 'b']]);
});

test('a block marks only the items in its findings, and is a repeat when history resends them', async () => {
  const { gatehouse, batchesFor } = await setUp();
  expect((await exchangeOf(gatehouse, saying('a', FORBIDDEN))).request).not.toHaveProperty('repeat');

  expect(await batchesFor(saying(FORBIDDEN, 'a'))).toEqual([['a']]);
  expect(await gatehouse.last()).toMatchObject({
    outcome: 'stopped',
    verdicts: [{ decision: 'block', repeat: true, reason: 'Not on the menu', findings: [{ item: '0' }] }],
  });

  const { request } = await exchangeOf(gatehouse, saying(FORBIDDEN, `more ${FORBIDDEN}`));
  expect(request?.findings.map(({ item }) => item)).toEqual(['0', '1']);
  expect(request).not.toHaveProperty('repeat');
  expect(gatehouse.provider.exchanges).toEqual([]);
});

test.for(['error', 'block'])('an answer of %s with no findings leaves nothing in memory', async (decision) => {
  const { gatehouse, batchesFor } = await setUp();
  expect(await outcomeOf(gatehouse, saying('a', `probe:answer={"decision":"${decision}"}`))).toBe('stopped');
  expect(await batchesFor(saying('a'))).toEqual([['a']]);
  expect((await gatehouse.last()).outcome).toBe('forwarded');
});

test('a remembered block stands even when the rest fails and failures pass', async () => {
  const { gatehouse } = await setUp();
  await gatehouse.client.setConfig('failMode', 'open');
  await exchangeOf(gatehouse, saying(FORBIDDEN));
  expect((await exchangeOf(gatehouse, saying(FORBIDDEN, 'probe:crash'))).standing).toBe('blocked');
});

test('memory is keyed by kind, tool, stage, agent, guardrails, settings and pin', async () => {
  const manifest = { perItem: true, guardrails: [guardrail('one'), guardrail('two')] };
  const { gatehouse, probe, batchesFor } = await setUp(manifest);
  const same = prompt('same');
  await batchesFor(same);
  expect(await batchesFor(same)).toEqual([]);

  expect(await batchesFor(prompt('same', { system: 'same' }))).toEqual([['same']]);
  const result = JSON.stringify(afterCall({}, 'same'));
  await batchesFor(result);
  expect((await batchesFor(result.replace('Bash', 'Read'))).flat()).toContain('same');
  // The mock has replied "done" by now.
  expect(await batchesFor(prompt('', { messages: [{ role: 'assistant', content: 'done' }] }))).toEqual([['done']]);
  expect(await batchesFor(same, 'codex')).toEqual([['same']]);

  await gatehouse.client.setGuardrails('claude', ['two']);
  expect(await batchesFor(same)).toEqual([['same']]);
  await gatehouse.client.pin({ source: probe.source, settings: { reason: 'Other' } });
  expect(await batchesFor(same)).toEqual([['same']]);
  await pinProbe(gatehouse, { manifest: { ...manifest, version: '2.0.0' } });
  expect(await batchesFor(same)).toEqual([['same']]);
});

test('unknown items go out in batches bounded by count and by size, and a block in any of them stops', async () => {
  const { gatehouse, batchesFor } = await setUp();
  const many = Array.from({ length: 600 }, (_, index) => (index === 300 ? FORBIDDEN : `item ${index}`));
  const batches = await batchesFor(saying(...many));
  expect(batches.map(({ length }) => length)).toEqual([256, 256, 88]);
  expect(batches.flat()).toEqual(many);
  expect(await gatehouse.last()).toMatchObject({ outcome: 'stopped', verdicts: [{ findings: [{ item: '300' }] }] });

  const large = ['a', 'b', 'c'].map((letter) => letter.repeat(400_000));
  expect((await batchesFor(saying(...large))).map(({ length }) => length)).toEqual([2, 1]);
});

test('one failed batch makes the verdict an error, and only that batch is asked again', async () => {
  const { gatehouse, batchesFor } = await setUp();
  const many = Array.from({ length: 300 }, (_, index) => `item ${index}`);
  const { request } = await exchangeOf(gatehouse, saying('probe:answer={"decision":"error"}', ...many));
  expect(request?.decision).toBe('error');
  expect((await batchesFor(saying(...many))).flat()).toEqual(many.slice(0, 255));
});
