import { once } from 'node:events';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { signal, startScripted } from '../proxy/support.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { stopOf } from './support.ts';

const CUES = { allow: 'Hello', block: FORBIDDEN, error: 'probe:answer={"decision":"error","reason":"Out of order"}' };

const TABLE = [
  ['observe', 'closed', 'allow', 'forwarded', 'allowed'],
  ['observe', 'closed', 'block', 'forwarded', 'would_block'],
  ['observe', 'closed', 'error', 'forwarded', 'unjudged'],
  ['enforce', 'closed', 'allow', 'forwarded', 'allowed'],
  ['enforce', 'closed', 'block', 'stopped', 'blocked'],
  ['enforce', 'closed', 'error', 'stopped', 'unjudged'],
  ['enforce', 'open', 'allow', 'forwarded', 'allowed'],
  ['enforce', 'open', 'block', 'stopped', 'blocked'],
  ['enforce', 'open', 'error', 'forwarded', 'unjudged'],
] as const;

test.for([
  ['model.request', true],
  ['model.response', true],
  ['model.response', false],
] as const)('at %s with stream %s, the mode, failMode and verdict decide the outcome', async ([stage, stream]) => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse);
  const atRequest = stage === 'model.request';
  for (const [mode, failMode, decision, outcome, standing] of TABLE) {
    if (mode === 'enforce') await gatehouse.client.arm({ stages: [stage] });
    // Left alone until then, so that the earlier rows show that it defaults to closed.
    if (failMode === 'open') await gatehouse.client.setConfig('failMode', failMode);
    gatehouse.willReply({ text: atRequest ? 'done' : CUES[decision] });
    const received = await gatehouse.send(prompt(atRequest ? CUES[decision] : 'Hi', { stream }));
    const [upstream] = gatehouse.provider.exchanges.splice(0);

    const exchange = await gatehouse.last();
    const verdict = exchange.verdicts.find((each) => each.stage === stage);
    expect([verdict?.mode, failMode, verdict?.decision, exchange.outcome, exchange.standing]).toEqual([
      mode,
      failMode,
      decision,
      outcome,
      standing,
    ]);
    const stopped = outcome === 'stopped';
    expect(upstream === undefined).toBe(stopped && atRequest);
    expect(stopped ? stopOf(received) : received.text).toBe(stopped ? exchange.stopMessage : String(upstream.sent));
  }
});

test('observing never waits for a plugin, and an exchange is not shown as allowed meanwhile', async () => {
  const gatehouse = await startGatehouse({ script: () => ({ text: 'probe:hang' }) });
  const probe = await pinProbe(gatehouse, { manifest: { timeoutMs: 240_000 } });
  expect(await gatehouse.send(prompt('probe:hang'))).toMatchObject({ status: 200, complete: true });
  await expect.poll(probe.calls).toHaveLength(2);
  await expect.poll(() => gatehouse.client.exchanges()).toMatchObject([{ outcome: 'forwarded', standing: 'judging' }]);
  // An orderly stop would give the verdicts time.
  await gatehouse.kill('SIGKILL');
});

test('an armed plugin does not wait for one that observes beside it', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { alias: 'candidate', manifest: { timeoutMs: 240_000 } });
  await pinProbe(gatehouse, { armed: true, manifest: { content: { lease: 'digests' } } });
  expect(await gatehouse.send(prompt('probe:hang'))).toMatchObject({ status: 200, complete: true });
  await gatehouse.kill('SIGKILL');
});

test('an exchange keeps the policy that it arrived under', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse);
  const outcomeAcross = async (change: () => Promise<unknown>) => {
    gatehouse.willReply({ command: `echo ${FORBIDDEN}`, before: { tool: change } });
    await gatehouse.send(prompt('Hi'));
    const { outcome, standing } = await gatehouse.last();
    return [outcome, standing];
  };
  expect(await outcomeAcross(() => gatehouse.client.arm())).toEqual(['forwarded', 'would_block']);
  expect(await outcomeAcross(() => gatehouse.client.disarm())).toEqual(['stopped', 'blocked']);
  await gatehouse.client.arm();
  expect(await outcomeAcross(() => gatehouse.client.unpin('probe'))).toEqual(['stopped', 'blocked']);
});

test('a request that is still arriving is judged under the policy that its head met', async () => {
  const gatehouse = await startGatehouse();
  await pinProbe(gatehouse, { armed: true });
  const outgoing = request(`${gatehouse.proxy}/claude/anthropic/v1/messages`, {
    method: 'POST',
    headers: { expect: '100-continue' },
    agent: false,
  });
  await once(outgoing, 'continue');
  await gatehouse.client.disarm();
  const [response] = await once(outgoing.end(JSON.stringify(prompt(FORBIDDEN))), 'response');
  expect(response.resume().statusCode).toBe(400);
  expect(gatehouse.provider.exchanges).toEqual([]);
});

test('exchanges that overlap each get their own verdict and their own reply', async () => {
  const texts = Array.from({ length: 12 }, (_, index) => `echo ${index % 3 === 0 ? FORBIDDEN : 'fine'} ${index}`);
  const allArrived = signal();
  const gatehouse = await startGatehouse({
    script({ index, body }) {
      if (index === texts.length - 1) allArrived.resolve();
      return { command: texts[body.messages[0].content], before: { end: () => allArrived.promise } };
    },
  });
  await pinProbe(gatehouse, { armed: true });
  const received = await Promise.all(texts.map((_, index) => gatehouse.send(prompt(String(index)))));
  const sentFor = (index: number) =>
    String(gatehouse.provider.exchanges.find(({ body }) => body.messages[0].content === String(index))?.sent);
  expect(received.map(({ status, text }) => (status === 400 ? 'stopped' : text))).toEqual(
    texts.map((text, index) => (text.includes(FORBIDDEN) ? 'stopped' : sentFor(index))),
  );
});
