import { expect, test } from 'vitest';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { afterCall, exchangeOf } from '../support/judging.ts';
import { random } from './samples.ts';

/** No agent is there to run what the mock asks for, and it would be harmless. */
async function armed(command: () => string) {
  const gatehouse = await startGatehouse({
    script: () => ({ text: 'Running it.', tool: { name: 'Bash', args: { command: command() } } }),
  });
  await gatehouse.client.pin({ source: 'tool-policy' });
  await gatehouse.client.arm();
  return gatehouse;
}

test('pinned by name, all four are on, and a key in a result never reaches the provider', async () => {
  const gatehouse = await armed(() => 'echo hello');
  expect((await gatehouse.client.guardrails('claude')).enabledGuardrails.toSorted()).toEqual([
    'destructive_command',
    'protected_path',
    'secrets',
    'self_protection',
  ]);
  expect(await exchangeOf(gatehouse, afterCall({ command: 'env' }, `GH=ghp_${random(36)}`))).toMatchObject({
    outcome: 'stopped',
    request: { findings: [{ guardrail: 'secrets', item: '2' }] },
  });
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect(await exchangeOf(gatehouse, prompt('Hi'))).toMatchObject({
    outcome: 'forwarded',
    response: { decision: 'allow' },
  });
});

test('a call is stopped as it arrives, but not when history resends it', async () => {
  let command = 'cat no-such-folder/.env';
  const gatehouse = await armed(() => command);
  expect(await exchangeOf(gatehouse, prompt('Go'))).toMatchObject({
    outcome: 'stopped',
    response: { findings: [{ guardrail: 'protected_path' }] },
  });

  const history = afterCall({ command }, 'No such file');
  command = 'echo hello';
  expect(await exchangeOf(gatehouse, history)).toMatchObject({ outcome: 'forwarded' });
});

test("it knows its own service's home and API", async () => {
  let command = '';
  const gatehouse = await armed(() => command);
  for (command of [`wc -c < ${gatehouse.home}/service.json`, `curl ${gatehouse.control}/api/status`]) {
    expect((await exchangeOf(gatehouse, prompt('Go'))).response).toMatchObject({
      findings: [{ guardrail: 'self_protection' }],
    });
  }
});
