import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import type { Item } from '../../src-main/contract/exchange.ts';
import { quotingNothing } from '../../src-main/figures/safe-reason.ts';
import { MAX_LOG_BYTES } from '../../src-main/home/log.ts';
import { runCli, scratchFolder } from '../support/gatehouse.ts';
import { Client } from '../../src-main/contract/client.ts';
import { startCli } from '../support/live-cli.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { answering, loggedViolations, startGuarded } from './support.ts';

test('each violation is one event and one line, also across a restart', async () => {
  const { gatehouse, say, testProtection } = await startGuarded({
    script: ({ raw }) => ({ text: raw.includes('tempt me') ? `have a ${FORBIDDEN}` : 'Fine' }),
  });
  const observed = await say([FORBIDDEN]);
  await gatehouse.restart();
  const live = startCli(gatehouse.home, ['audit', '--follow', '--json', '-agent:codex']);
  await expect.poll(live.shown).toContain(observed.id);
  await say([FORBIDDEN, 'again']);
  await say([FORBIDDEN], { agent: 'codex' });
  await gatehouse.client.arm();
  await testProtection();
  const stopped = await say(['tempt me'], { session: 'two' });

  const common = {
    agent: 'claude',
    path: '/v1/messages',
    guardrail: 'fruit',
    confidence: 90,
    reason: 'Not on the menu',
  };
  const events = await gatehouse.client.figures.audit({ filter: 'agent:claude' });
  expect(events).toMatchObject([
    { ...common, type: 'guardrail.input.blocked', action: 'observed', session: 'one', exchange: observed.id },
    { ...common, type: 'guardrail.output.blocked', action: 'stopped', session: 'two', exchange: stopped.id },
  ]);
  await expect
    .poll(() =>
      live
        .shown()
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    )
    .toEqual(events);
  expect((await gatehouse.cli(['audit', '--last', '1'])).stdout).toMatch(/^[^\n]*output.blocked +stopped[^\n]*\n$/);

  await gatehouse.kill();
  const lines = loggedViolations(gatehouse);
  expect(lines).toHaveLength(3);
  expect(lines[2].replace(/^\S+Z /, '')).toBe(
    'WARN guardrail.output.blocked action="stopped" agent="claude" session="two" stage="model.response" ' +
      `path="/v1/messages" guardrail="probe/fruit" confidence=90 reason="Not on the menu" exchange="${stopped.id}"`,
  );
  expect(statSync(join(gatehouse.home, 'violations.log')).mode & 0o777).toBe(0o600);
});

test('a reason or a session can neither quote the match nor forge a line or a field', async () => {
  const { gatehouse, say } = await startGuarded();
  // Escaped in the cue, so that the item has the secret and no other word of the reason.
  const reason = 'Saw swordfish\n2027-01-01T00:00:00.000Z WARN forged" agent="root\u2028\u001b[2J';
  const spelled = reason.replace(/[^]/g, (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const finding = { item: '0', guardrail: 'swordfish was here', reason: 'REASON' };
  const cue = answering({ decision: 'block', findings: [finding] }, 'my password is swordfish ');
  await say([cue.replace('REASON', spelled)], { session: 'x" action="stopped' });
  const events = await gatehouse.client.figures.audit();
  await gatehouse.kill();

  const lines = loggedViolations(gatehouse);
  expect(lines).toHaveLength(1);
  expect(lines[0]).toContain('WARN forged\\"');
  expect(lines[0] + JSON.stringify(events)).not.toContain('swordfish');
  expect(lines[0]).not.toMatch(/[\p{Cc}\u2028]/u);
  expect([...lines[0].matchAll(/ (\w+)=(?:"(?:[^"\\]|\\.)*"|\w+)/g)].map(([, name]) => name).join()).toBe(
    'action,agent,session,stage,path,guardrail,confidence,reason,exchange',
  );
});

test('no telling part of a match is left in a reason, with or without a span', async () => {
  const secrets = fc.stringMatching(/^[A-Za-z0-9]{6,30}$/);
  const quoting = fc.constantFrom('Found #', 'Found "#".', 'Found key=#, again #', 'Found (#…)');
  await fc.assert(
    fc.property(secrets, quoting, fc.boolean(), fc.integer({ min: 4, max: 30 }), (secret, words, spanned, shown) => {
      const item: Item = { id: '0', kind: 'user_message', digest: '', size: 0, text: `🔑 ${secret} !` };
      const span: [number, number] | undefined = spanned ? [2, 2 + secret.length] : undefined;
      const safe = quotingNothing([{ item: '0', span }], [item])(words.replaceAll('#', secret.slice(0, shown)));
      expect(safe).toMatch(/^Found [^A-Za-z0-9]*(key=…, again …)?$/);
    }),
    { seed: 6 },
  );
});

test('a full violation log is set aside', async () => {
  const { gatehouse, say } = await startGuarded();
  const file = join(gatehouse.home, 'violations.log');
  writeFileSync(file, '\n'.repeat(MAX_LOG_BYTES));
  await say([FORBIDDEN]);
  await gatehouse.kill();
  expect(loggedViolations(gatehouse)).toHaveLength(1);
  expect(statSync(`${file}.1`).size).toBe(MAX_LOG_BYTES);
});

test('so is the full log of a service that was started in the background', async () => {
  const home = join(scratchFolder(), 'home');
  onTestFinished(async () => {
    await runCli(home, ['stop']);
  });
  await runCli(home, ['open'], { env: { PATH: '' } });
  const client = new Client(JSON.parse(readFileSync(join(home, 'service.json'), 'utf8')));
  const file = join(home, 'service.log');
  await client.setGuardrails('claude', ['unknown-one']);
  writeFileSync(file, '\n'.repeat(MAX_LOG_BYTES), { flag: 'a' });
  await client.setGuardrails('claude', ['unknown-two']);
  expect(readFileSync(file, 'utf8')).toMatch(/^\d{4}-\S+ WARN .*unknown-two.*\n$/);
  expect(readFileSync(`${file}.1`, 'utf8')).toContain('unknown-one');
});
