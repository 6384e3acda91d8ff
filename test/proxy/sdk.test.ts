import Anthropic from '@anthropic-ai/sdk';
import { expect, test, vi } from 'vitest';
import type { Gatehouse } from '../support/gatehouse.ts';
import { USAGE } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe, READS_CALLS } from '../support/probe.ts';
import { startScripted } from './support.ts';

const PARAMS = { model: 'claude-test', max_tokens: 100, messages: [{ role: 'user' as const, content: 'Hi' }] };

// The SDK would add these to the dummy key.
vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', undefined);

/** Both ways of asking. The client keeps its default retries, so that a stop which invites one shows. */
function asksOf(gatehouse: Gatehouse) {
  const { messages } = new Anthropic({
    baseURL: `${gatehouse.proxy}/script/anthropic`,
    apiKey: null,
    authToken: 'dummy',
  });
  return [() => messages.create(PARAMS), () => messages.stream(PARAMS).finalMessage()];
}

test.for([
  ['observing', { armed: false }],
  ['holding calls', { armed: true, manifest: { guardrails: READS_CALLS } }],
  ['holding everything', { armed: true }],
] as const)('the official SDK gets its message, streaming and not, while Gatehouse is %s', async ([, probe]) => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, probe);
  gatehouse.willReply({ thinking: 'Hm', text: 'Voilà 🙂', command: 'ls' });
  for (const ask of asksOf(gatehouse)) {
    expect((await ask()).content).toMatchObject([
      { thinking: 'Hm' },
      { text: 'Voilà 🙂' },
      { input: { command: 'ls' } },
    ]);
    expect(gatehouse.provider.exchanges.at(-1)?.headers.authorization).toBe('Bearer dummy');
    expect(await gatehouse.last()).toMatchObject({
      standing: 'allowed',
      model: 'claude-test',
      tools: ['Bash'],
      usage: USAGE,
    });
  }
});

test('the official SDK raises our message for a blocked call, streaming and not, and does not retry', async () => {
  const gatehouse = await startScripted();
  await pinProbe(gatehouse, { armed: true, manifest: { guardrails: READS_CALLS } });
  gatehouse.willReply({ text: 'On it', command: `echo ${FORBIDDEN}` });
  for (const ask of asksOf(gatehouse)) {
    await expect(ask()).rejects.toMatchObject({
      error: { error: { type: 'policy_blocked', message: expect.stringContaining('Not on the menu') } },
    });
  }
  expect(gatehouse.provider.exchanges).toHaveLength(2);
});
