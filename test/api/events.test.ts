import { expect, onTestFinished, test } from 'vitest';
import type { LiveEvent } from '../../src-main/contract/api.ts';
import { prompt, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { exchangeOf } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

async function listen({ client }: Gatehouse, filter?: string) {
  const events: LiveEvent[] = [];
  const abort = new AbortController();
  const ended = client.follow((event) => events.push(event), abort.signal, filter).catch(() => {});
  onTestFinished(() => abort.abort());
  await expect.poll(() => events[0]?.type).toBe('status');
  return {
    ended,
    leave: () => abort.abort(),
    statuses: () => events.flatMap((event) => (event.type === 'status' ? [event.status] : [])),
    exchanges: () => events.flatMap((event) => (event.type === 'exchange' ? [event.exchange] : [])),
  };
}

/** A provider that answers once it is told to. */
function slowProvider() {
  const gate = Promise.withResolvers<void>();
  return { answer: gate.resolve, script: () => gate.promise.then(() => ({ text: FORBIDDEN })) };
}

test('an exchange shows while the model thinks, and its last event is what the record has', async () => {
  const { script, answer } = slowProvider();
  const gatehouse = await startGatehouse({ script });
  await pinProbe(gatehouse);
  const live = await listen(gatehouse);
  const reply = gatehouse.send(prompt('Hi'));
  await expect.poll(() => live.exchanges()[0]).toMatchObject({ outcome: 'pending', agent: 'claude' });

  answer();
  await reply;
  const recorded = await gatehouse.last();
  await expect.poll(() => live.exchanges().at(-1)).toEqual(recorded);
  expect(recorded.standing).toBe('would_block');
  expect(live.exchanges().map(({ standing }) => standing)).not.toContain('allowed');
});

test("a change of the policy or of a plugin's health sends the status, filter or not", async () => {
  const gatehouse = await startGatehouse();
  const live = await listen(gatehouse, 'agent:nobody');
  await pinProbe(gatehouse, { armed: true });
  await expect.poll(() => live.statuses().at(-1)?.enforcing).toBe(true);

  await gatehouse.send(prompt('probe:crash'));
  await expect.poll(() => live.statuses().map(({ plugins }) => plugins[0]?.problem)).toContain('it exited with code 3');
  await expect.poll(() => live.statuses().at(-1)?.plugins[0].problem).toBeNull();
});

test('a filter passes only the exchanges that match it, by field or by content', async () => {
  const gatehouse = await startGatehouse();
  const live = await listen(gatehouse, 'agent:codex "green apples"');
  await exchangeOf(gatehouse, prompt('green apples'));
  await exchangeOf(gatehouse, prompt('apples, green'), 'codex');
  const { id } = await exchangeOf(gatehouse, prompt('green apples'), 'codex');
  await expect.poll(() => live.exchanges().at(-1)).toMatchObject({ id, outcome: 'forwarded' });
  expect(live.exchanges().filter((each) => each.id !== id)).toEqual([]);
});

test('an exchange that stops matching is still seen to its end', async () => {
  const { script, answer } = slowProvider();
  const gatehouse = await startGatehouse({ script });
  const live = await listen(gatehouse, 'status:pending');
  const reply = gatehouse.send(prompt('Hi'));
  await expect.poll(() => live.exchanges()).toHaveLength(1);
  answer();
  await reply;
  await expect.poll(() => live.exchanges().map(({ outcome }) => outcome)).toEqual(['pending', 'forwarded']);
});

test('a listener that leaves disturbs no other, and none keeps the service from stopping', async () => {
  const gatehouse = await startGatehouse();
  const [leaving, staying] = [await listen(gatehouse), await listen(gatehouse)];
  leaving.leave();
  await gatehouse.send(prompt('Hi'));
  await expect.poll(() => staying.exchanges().at(-1)?.outcome).toBe('forwarded');

  await gatehouse.client.stop();
  await staying.ended;
  expect(await gatehouse.exited).toEqual([0, null]);
  expect(gatehouse.stderr()).toBe('');
});
