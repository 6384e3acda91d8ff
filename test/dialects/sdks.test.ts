import { describe, expect, test } from 'vitest';
import { HOLDS_ALL, HOLDS_CALLS, startTimed } from '../exchange/support.ts';
import { signal, startScripted } from '../proxy/support.ts';
import { USAGE, type Reply } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';
import { CLIENTS, MODEL, watching } from './clients.ts';

const REASON = 'Not on the menu';
const ALLOWED = { thinking: 'Hm', text: 'Voilà 🙂', command: 'ls' };
const ANSWER = { text: 'Voilà 🙂', calls: [{ command: 'ls' }] };
const BLOCKED = { text: 'On it', command: `echo ${FORBIDDEN}` };

describe.for(CLIENTS)("$name's SDK", ({ ask, noOp }) => {
  test('gets its reply, streaming and not, whether that is observed or held', async () => {
    const gatehouse = await startScripted();
    gatehouse.willReply(ALLOWED);
    for (const [alias, probe] of Object.entries({ observes: {}, calls: HOLDS_CALLS, all: HOLDS_ALL })) {
      await pinProbe(gatehouse, { ...probe, alias });
      for (const stream of [false, true]) {
        expect(await ask(gatehouse.proxy, 'Hi', stream)).toMatchObject(ANSWER);
        expect(await gatehouse.last()).toMatchObject({
          standing: 'allowed',
          model: MODEL,
          tools: ['Bash'],
          usage: USAGE,
        });
      }
    }
  });

  test('raises our message for a blocked request or reply, and does not retry', async () => {
    const gatehouse = await startScripted();
    await pinProbe(gatehouse, HOLDS_ALL);
    gatehouse.willReply(BLOCKED);
    for (const stream of [false, true]) {
      await expect(ask(gatehouse.proxy, FORBIDDEN, stream)).rejects.toThrow(REASON);
      await expect(ask(gatehouse.proxy, 'Hi', stream)).rejects.toThrow(REASON);
    }
    expect(await gatehouse.log()).toMatchObject(Array.from({ length: 4 }, () => ({ outcome: 'stopped' })));
    expect(gatehouse.provider.exchanges).toHaveLength(2);
  });

  test('gets text live, then our message, and no byte of the blocked or cut call', async () => {
    const gatehouse = await startScripted();
    await pinProbe(gatehouse, HOLDS_CALLS);
    const cases: [Reply, string][] = [
      [BLOCKED, REASON],
      [{ text: 'On it', command: 'ls', before: { end: (out) => out.end() } }, 'cut short'],
    ];
    for (const [reply, reason] of cases) {
      const hasText = signal();
      let wire = '';
      gatehouse.willReply({ ...reply, before: { ...reply.before, tool: () => hasText.promise } });
      const watcher = watching((soFar) => (wire = soFar).includes(' it') && hasText.resolve());
      // Should Gemini's error not be read on its own, the message comes as text.
      const outcome = await ask(gatehouse.proxy, 'Hi', true, watcher).then(({ text }) => text, String);
      expect(outcome).toContain(reason);
      expect(wire).not.toContain('command');
    }
    expect(gatehouse.provider.exchanges).toHaveLength(2);
  });

  test('takes keep-alives while a reply is held, and then the reply or our message', async () => {
    let reply: Reply = {};
    const gatehouse = await startTimed({ heldHeadMs: 1, keepAliveMs: 50 }, () => reply);
    await pinProbe(gatehouse, HOLDS_ALL);
    const { proxy } = await gatehouse.client.status();
    const askSlowly = (content: Reply) => {
      const keptAlive = signal();
      reply = { ...content, before: { tool: () => keptAlive.promise } };
      return ask(
        proxy,
        'Hi',
        true,
        watching((soFar) => soFar.includes(noOp) && keptAlive.resolve()),
      );
    };
    expect(await askSlowly(ALLOWED)).toMatchObject(ANSWER);
    const outcome = await askSlowly(BLOCKED).then(JSON.stringify, String);
    expect(outcome).toContain(REASON);
    expect(outcome).not.toContain(BLOCKED.text);
    expect(gatehouse.provider.exchanges).toHaveLength(2);
  });
});
