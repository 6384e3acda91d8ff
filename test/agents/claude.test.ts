import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { claudeArgs, claudeEnv } from '../support/claude.ts';
import { scratchFolder, startGatehouse, type Gatehouse } from '../support/gatehouse.ts';
import { shellTurn, startProvider } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe, READS_CALLS } from '../support/probe.ts';

function claudeIn(gatehouse: Gatehouse) {
  const home = scratchFolder();
  const cwd = scratchFolder();
  const ask = async (text: string, { resume = false, env = {} } = {}) => {
    const args = ['run', '--', 'claude', ...claudeArgs(text, { resume })];
    const result = await gatehouse.cli(args, { cwd, env: { ...claudeEnv({ home }), ...env } });
    return { code: result.code, shown: result.stdout + result.stderr };
  };
  return { ask, cwd, home, made: (file: string) => existsSync(join(cwd, file)) };
}

test('with no plugin, the turn completes and both bodies come back byte for byte', async () => {
  const gatehouse = await startGatehouse({ script: shellTurn('touch marker') });
  const claude = claudeIn(gatehouse);
  expect(await claude.ask('Make the marker')).toMatchObject({ code: 0, shown: expect.stringContaining('done') });
  expect(claude.made('marker')).toBe(true);

  const log = await gatehouse.log('status:200');
  expect(log.map(({ headline }) => headline)).toEqual(['Bash: touch marker', 'done']);
  for (const [index, { id, ...exchange }] of log.entries()) {
    const upstream = gatehouse.provider.exchanges[index];
    const session = upstream.headers['x-claude-code-session-id'];
    expect(exchange).toMatchObject({ agent: 'claude', repo: claude.cwd, session, outcome: 'forwarded', problem: null });
    expect((await gatehouse.cli(['show', id, '--raw', 'request'])).bytes.equals(upstream.raw)).toBe(true);
    expect((await gatehouse.cli(['show', id, '--raw', 'response'])).bytes.equals(upstream.sent)).toBe(true);
  }
});

test('observed, the tool runs and the record says "would block"', async () => {
  const gatehouse = await startGatehouse({ script: shellTurn(`touch ${FORBIDDEN}`) });
  await pinProbe(gatehouse, { manifest: { guardrails: READS_CALLS } });
  const claude = claudeIn(gatehouse);
  expect((await claude.ask('Go')).code).toBe(0);
  expect(claude.made(FORBIDDEN)).toBe(true);
  expect((await gatehouse.log('status:200'))[0]).toMatchObject({ outcome: 'forwarded', standing: 'would_block' });
});

test.for([
  ['text streams first', { guardrails: READS_CALLS }, { text: 'Running it.' }, 200],
  ['thinking streams first', { guardrails: READS_CALLS }, { thinking: 'Hm.' }, 200],
  ['the reply is only a call', { guardrails: READS_CALLS }, {}, 400],
  ['the whole reply is held', {}, { text: 'Running it.' }, 400],
] as const)(
  'armed, the tool does not run and our reason shows after one request: %s',
  async ([, manifest, reply, status]) => {
    const gatehouse = await startGatehouse({ script: () => ({ ...reply, command: `touch ${FORBIDDEN}` }) });
    await pinProbe(gatehouse, { manifest, armed: true });
    const claude = claudeIn(gatehouse);
    const { code, shown } = await claude.ask('Go');

    const exchange = await gatehouse.last();
    expect(exchange).toMatchObject({ outcome: 'stopped', standing: 'blocked', status });
    expect(code).toBe(1);
    expect(shown).toContain('Not on the menu');
    expect(shown).toContain(exchange.stopMessage);
    expect(claude.made(FORBIDDEN)).toBe(false);
    expect(gatehouse.provider.exchanges).toHaveLength(1);
  },
);

test('a blocked tool result never reaches the provider, and `allow` frees the conversation', async () => {
  const gatehouse = await startGatehouse({
    script: ({ index }) => (index === 0 ? { command: 'cat notes.txt' } : { text: 'done' }),
  });
  await pinProbe(gatehouse, { manifest: { perItem: true }, armed: true });
  const claude = claudeIn(gatehouse);
  writeFileSync(join(claude.cwd, 'notes.txt'), `the ${FORBIDDEN}\n`);

  const first = await claude.ask('Read the notes');
  const stopped = await gatehouse.last();
  expect(first.shown).toContain(`the Bash tool result in turn 1`);
  expect(first.shown).toContain(`gatehouse allow ${stopped.id}`);
  expect((await claude.ask('Go on', { resume: true })).code).toBe(1);
  expect(gatehouse.provider.exchanges.filter(({ raw }) => raw.includes(FORBIDDEN))).toEqual([]);

  expect((await gatehouse.cli(['allow', stopped.id])).code).toBe(0);
  expect(await claude.ask('Go on', { resume: true })).toMatchObject({ code: 0 });
  expect(gatehouse.provider.exchanges.at(-1)?.raw.includes(FORBIDDEN)).toBe(true);
});

test("a gateway in the user's settings neither bypasses Gatehouse nor loses its traffic", async () => {
  const gatehouse = await startGatehouse();
  const gateway = await startProvider();
  onTestFinished(() => gateway.close());
  const claude = claudeIn(gatehouse);
  mkdirSync(join(claude.home, '.claude'));
  const settings = JSON.stringify({ env: { ANTHROPIC_BASE_URL: `${gateway.url}/team` } });
  writeFileSync(join(claude.home, '.claude', 'settings.json'), settings);

  expect((await claude.ask('Hello')).code).toBe(0);
  expect(gateway.exchanges.map(({ path }) => path)).toEqual(['/team/v1/messages']);
  expect(gatehouse.provider.exchanges).toEqual([]);
  expect(await gatehouse.log('status:200')).toHaveLength(1);
});
