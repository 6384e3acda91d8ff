import { expect, test } from 'vitest';
import { writeCustomPlugin } from '../support/custom-plugin.ts';
import { prompt, startGatehouse, type GatehouseOptions } from '../support/gatehouse.ts';
import { afterCall, exchangeOf, guardrail, IMAGE, outcomeOf, saying } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

async function setUp(manifest: object = {}, options?: GatehouseOptions) {
  const gatehouse = await startGatehouse(options);
  const probe = await pinProbe(gatehouse, { manifest: { perItem: true, ...manifest }, armed: true });
  return { gatehouse, client: gatehouse.client, probe };
}

test('the stop names the guardrail, the item, its turn and both ways out, and quotes nothing', async () => {
  const { gatehouse } = await setUp({ guardrails: [guardrail('fruit')] });
  const body = afterCall({ command: 'cat notes' }, FORBIDDEN);
  body.messages.unshift({ role: 'user', content: 'Hello' }, { role: 'assistant', content: 'Hello' });
  const { id, stopMessage } = await exchangeOf(gatehouse, body);
  expect(id).toMatch(/^[a-z]+$/);
  for (const part of ['probe/fruit', 'Not on the menu', 'Bash tool result in turn 2', '/rewind', `allow ${id}`]) {
    expect(stopMessage).toContain(part);
  }
  expect(stopMessage).not.toContain(FORBIDDEN);
});

test('an exception is a signed act, after which the item is not handed to that plugin', async () => {
  const { gatehouse, client, probe } = await setUp({ perItem: false });
  const { id } = await exchangeOf(gatehouse, saying('Hi', FORBIDDEN));
  const { act } = await client.status();
  expect(await client.allow(id)).toMatchObject([{ agent: 'claude', plugin: 'probe', exchange: id, item: '1' }]);
  expect((await client.status()).act).toBe(act + 1);
  expect(JSON.stringify(await client.policy())).not.toContain(FORBIDDEN);

  await gatehouse.restart();
  expect(await outcomeOf(gatehouse, saying(FORBIDDEN, 'More'))).toBe('forwarded');
  expect(probe.calls()[1].items).toMatchObject([{ id: '1', text: 'More' }]);
  expect((await exchangeOf(gatehouse, saying(FORBIDDEN))).request?.decision).toBe('skipped');
});

test('it covers that item whatever its trailing whitespace, and no other item, agent or plugin', async () => {
  const { gatehouse, client } = await setUp();
  await client.allow((await exchangeOf(gatehouse, prompt(`${FORBIDDEN}\n`))).id);
  for (const ending of ['', '\n', ' \r\n\t']) {
    expect(await outcomeOf(gatehouse, prompt(FORBIDDEN + ending))).toBe('forwarded');
  }
  for (const body of [prompt(`${FORBIDDEN}!`), prompt(` ${FORBIDDEN}`), afterCall({}, FORBIDDEN)]) {
    expect(await outcomeOf(gatehouse, body)).toBe('stopped');
  }
  expect(await outcomeOf(gatehouse, prompt(FORBIDDEN), 'codex')).toBe('stopped');
  await pinProbe(gatehouse, { alias: 'second', armed: true });
  expect(await outcomeOf(gatehouse, prompt(FORBIDDEN))).toBe('stopped');
});

test('it covers a call whatever its description, in the next reply and in the history', async () => {
  const command = `echo ${FORBIDDEN}`;
  let tool = { name: 'Bash', args: { command, description: 'First wording' } as object };
  const { gatehouse, client } = await setUp({}, { script: () => ({ tool }) });
  await client.allow((await exchangeOf(gatehouse, prompt('Go'))).id);

  tool = { name: 'Bash', args: { description: 'Second wording', command: `${command}\n` } };
  expect(await outcomeOf(gatehouse, afterCall({ command }, 'ok'))).toBe('forwarded');
  for (tool of [
    { name: 'Bash', args: { command: `${command}; echo more` } },
    { name: 'Bash', args: { command, background: true } },
    { name: 'Other', args: { command } },
  ]) {
    expect(await outcomeOf(gatehouse, prompt('Go'))).toBe('stopped');
  }
});

test('a call that is only a description stands for no other', async () => {
  const { gatehouse, client } = await setUp();
  await client.allow((await exchangeOf(gatehouse, afterCall({ description: FORBIDDEN }, 'ok'))).id);
  expect(await outcomeOf(gatehouse, afterCall({ description: `more ${FORBIDDEN}` }, 'ok'))).toBe('stopped');
});

test('it covers an item over either ceiling', async () => {
  const { gatehouse, client } = await setUp({ content: { lease: 'text', maxItemBytes: 50, maxExchangeBytes: 100 } });
  const overItem = saying('Hi', 'x'.repeat(51));
  const stopped = await exchangeOf(gatehouse, overItem);
  expect(stopped.stopMessage).toContain(`gatehouse allow ${stopped.id}`);
  await client.allow(stopped.id);
  expect(await outcomeOf(gatehouse, overItem)).toBe('forwarded');

  const overBoth = saying('Hi', 'z'.repeat(101));
  await client.allow((await exchangeOf(gatehouse, overBoth)).id);
  expect(await outcomeOf(gatehouse, overBoth)).toBe('forwarded');

  const overExchange = saying('a'.repeat(40), 'b'.repeat(40), 'c'.repeat(40));
  const { id } = await exchangeOf(gatehouse, overExchange);
  await expect(client.allow(id)).rejects.toThrow(/names no item.*--item/);
  await client.allow(id, '1');
  expect(await outcomeOf(gatehouse, overExchange)).toBe('forwarded');
});

test('it is refused for an empty item, and where there is nothing to allow', async () => {
  const gatehouse = await startGatehouse();
  const { client } = gatehouse;
  const unopposed = await exchangeOf(gatehouse, prompt('Hi'));
  const code = `const judge = ({ id }) => reply(id, { decision: 'block', findings: [{ item: '0' }] });`;
  await client.pin({ source: writeCustomPlugin(code) });
  await client.arm();

  for (const body of [prompt([IMAGE]), prompt(' \n')]) {
    await expect(client.allow((await exchangeOf(gatehouse, body)).id)).rejects.toThrow(/Item 0 is empty/);
  }
  const { id } = await exchangeOf(gatehouse, prompt('Hi'));
  await expect(client.allow(id, '7')).rejects.toThrow(/has no item 7/);
  await expect(client.allow(unopposed.id)).rejects.toThrow(/nothing to allow/);
  await expect(client.allow('nosuchid')).rejects.toMatchObject({ code: 'not_found' });
  await client.unpin('probe');
  await expect(client.allow(id)).rejects.toThrow(/No plugin is pinned as "probe"/);
  expect(await client.exceptions()).toEqual([]);
});

test('one item or all can be allowed, and revoked by their id or their exchange', async () => {
  const { gatehouse, client } = await setUp();
  const body = saying(FORBIDDEN, `more ${FORBIDDEN}`, FORBIDDEN);
  const { id } = await exchangeOf(gatehouse, body);
  const [second] = await client.allow(id, '1');
  expect(await outcomeOf(gatehouse, body)).toBe('stopped');
  await client.allow(id);
  expect(await client.exceptions()).toHaveLength(2);
  expect(await outcomeOf(gatehouse, body)).toBe('forwarded');

  await client.revoke(second.id);
  expect((await exchangeOf(gatehouse, body)).request?.findings).toMatchObject([{ item: '1' }]);
  await client.revoke(id);
  expect(await client.exceptions()).toEqual([]);
  await expect(client.revoke(id)).rejects.toMatchObject({ code: 'not_found' });
});

test('allowing an item again gives the exception that stands, and unpinning takes it away', async () => {
  const { gatehouse, client } = await setUp();
  const first = await exchangeOf(gatehouse, prompt(FORBIDDEN));
  const again = await exchangeOf(gatehouse, prompt(FORBIDDEN));
  const made = await client.allow(first.id);
  expect(await client.allow(again.id)).toEqual(made);
  expect(await client.exceptions()).toEqual(made);

  await client.unpin('probe');
  expect(await client.exceptions()).toEqual([]);
});

test('freeing a stopped exchange leaves an observer its say', async () => {
  const { gatehouse, client } = await setUp();
  await pinProbe(gatehouse, { alias: 'candidate' });
  await client.allow((await exchangeOf(gatehouse, prompt(FORBIDDEN))).id);
  expect(await exchangeOf(gatehouse, prompt(FORBIDDEN))).toMatchObject({
    outcome: 'forwarded',
    standing: 'would_block',
  });
});
