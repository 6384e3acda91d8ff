import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { CLI, prompt, scratchFolder, startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe, type ProbeOptions } from '../support/probe.ts';

const ALL_STAGES = { stages: ['model.request', 'model.response', 'spawn.handoff'] };

/** A project, and a stand-in for Claude Code that says that it started and echoes its input. */
async function project(probe: ProbeOptions | null) {
  const gatehouse = await startGatehouse();
  const pinned = probe && (await pinProbe(gatehouse, { ...probe, manifest: { ...ALL_STAGES, ...probe.manifest } }));
  const cwd = scratchFolder();
  const write = (path: string, content: string | Buffer) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content);
  };
  write('bin/claude', '#!/bin/sh\necho started; cat /dev/stdin 2>/dev/null || cat\n');
  chmodSync(join(cwd, 'bin/claude'), 0o755);
  const run = (options: string[], args: string[], input = '') =>
    gatehouse.cli(['run', ...options, '--', join(cwd, 'bin/claude'), ...args], { cwd, input });
  return { gatehouse, calls: () => pinned?.calls() ?? [], cwd, write, run };
}

test('the prompt, piped input, briefs and files are judged, and the agent still gets its input', async () => {
  const { gatehouse, calls, cwd, write, run } = await project({ armed: true });
  write('CLAUDE.md', 'See @docs/style.md and `@not/this.md`');
  write('docs/style.md', 'Be brief');
  write('not/this.md', 'Never read');
  write('plan.md', 'The plan');
  write('data.csv', 'a,b');
  const args = ['-p', 'Fix the bug', '--model', 'opus', '--append-system-prompt=Be kind'];
  expect(await run(['--brief', 'plan.md', '--file', 'data.csv'], args, 'a diff')).toMatchObject({
    code: 0,
    stdout: 'started\na diff',
  });

  const [call] = calls();
  expect(call).toMatchObject({ stage: 'spawn.handoff', agent: 'claude' });
  expect(call.items.map(({ kind, path, text: content }) => [kind, path?.slice(cwd.length + 1), content])).toEqual([
    ['prompt', undefined, 'Fix the bug'],
    ['prompt', undefined, 'a diff'],
    ['brief', undefined, 'Be kind'],
    ['brief', 'plan.md', 'The plan'],
    ['brief', 'CLAUDE.md', 'See @docs/style.md and `@not/this.md`'],
    ['brief', 'docs/style.md', 'Be brief'],
    ['file', 'data.csv', 'a,b'],
  ]);
  const exchange = await gatehouse.last();
  expect(exchange).toMatchObject({
    gate: 'spawn.handoff',
    repo: cwd,
    headline: 'Hand-off: Fix the bug',
    standing: 'allowed',
  });
  expect((await gatehouse.client.exchange(exchange.id)).request.items).toMatchObject(call.items);
});

test('a block in any of them means that the agent never starts, until `allow`', async () => {
  const { gatehouse, cwd, write, run } = await project({ armed: true });
  write('bad.txt', FORBIDDEN);
  const stopped = { code: 3, stdout: '', stderr: expect.stringContaining('Gatehouse blocked this hand-off (probe)') };
  expect(await run([], ['-p', `eat the ${FORBIDDEN}`])).toMatchObject(stopped);
  expect(await run([], ['-p'], FORBIDDEN)).toMatchObject(stopped);
  expect(await run(['--brief', 'bad.txt'], [])).toMatchObject(stopped);
  expect(await run(['--file', 'bad.txt'], [])).toMatchObject(stopped);

  write('.claude/rules/food/fruit.md', `no ${FORBIDDEN}`);
  const { stderr } = await run([], []);
  const { id, ...exchange } = await gatehouse.last();
  expect(stderr).toContain(`${join(cwd, '.claude/rules/food/fruit.md')}: Not on the menu`);
  expect(stderr).not.toContain(FORBIDDEN);
  expect(exchange).toMatchObject({ outcome: 'stopped', standing: 'blocked' });
  expect(await gatehouse.log('stage:spawn.handoff verdict:block')).toHaveLength(5);

  await gatehouse.client.allow(id);
  expect(await run([], [])).toMatchObject({ code: 0, stdout: 'started\n' });
  expect((await gatehouse.cli(['verify'])).code).toBe(0);
});

test('the stage has its own mode, and a plugin that does not list it is not asked', async () => {
  const { gatehouse, run } = await project({});
  await gatehouse.client.arm({ stages: ['model.request'] });
  await pinProbe(gatehouse, { alias: 'model-only', armed: true });
  expect((await run([], [FORBIDDEN])).code).toBe(0);
  expect(await gatehouse.last()).toMatchObject({
    standing: 'would_block',
    verdicts: [{ plugin: 'probe', mode: 'observe' }],
  });
});

test('a plugin that fails stops the hand-off, unless failMode is open', async () => {
  const { gatehouse, run } = await project({ armed: true });
  expect(await run([], ['probe:crash'])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('could not be judged'),
  });
  await gatehouse.client.setConfig('failMode', 'open');
  expect((await run([], ['probe:crash'])).code).toBe(0);
  expect(await gatehouse.last()).toMatchObject({ standing: 'unjudged' });
});

test('a file too large to send is left out, known by its digest, and can be allowed', async () => {
  const { gatehouse, calls, write, run } = await project({
    armed: true,
    manifest: { content: { lease: 'text', maxItemBytes: 100e6, maxExchangeBytes: 200e6 } },
  });
  const bytes = Buffer.alloc(17 * 1024 * 1024, 'x');
  write('big.bin', bytes);
  write('other.bin', Buffer.concat([bytes, Buffer.from('y')]));
  expect(await run(['--file', 'big.bin'], [])).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('big.bin: too large to judge'),
  });
  const digest = `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
  expect(calls()[0].items).toEqual([{ id: '0', kind: 'file', digest, size: bytes.length, omitted: true }]);

  await gatehouse.client.allow((await gatehouse.last()).id);
  expect((await run(['--file', 'big.bin'], [])).code).toBe(0);
  expect((await run(['--file', 'other.bin'], [])).code).toBe(3);
});

test('a file that cannot be read is named, and the agent does not start', async () => {
  const { run } = await project(null);
  expect(await run(['--file', 'gone.txt'], [])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('gone.txt: there is no such file'),
  });
  expect((await run(['--brief', 'bin'], [])).stderr).toContain('it is a folder');
});

test.for([
  [true, 3, 'blocked'],
  [false, 0, 'unjudged'],
] as const)('input that comes slowly is waited for only when armed (armed: %s)', async ([armed, code, standing]) => {
  const { gatehouse, cwd } = await project({ armed });
  const env = { PATH: process.env['PATH'], HOME: cwd, GATEHOUSE_HOME: gatehouse.home };
  const child = spawn(process.execPath, [CLI, 'run', '--', 'bin/claude', '-p', 'Review'], { cwd, env });
  child.stdin.write('first, ');
  // Armed, it says that it is waiting. Observing, the agent has started.
  await once(armed ? child.stderr : child.stdout, 'readable');
  child.stdin.end(FORBIDDEN);
  const [stdout] = await Promise.all([text(child.stdout), once(child, 'exit')]);

  expect([child.exitCode, stdout]).toEqual([code, armed ? '' : `started\nfirst, ${FORBIDDEN}`]);
  expect(await gatehouse.last()).toMatchObject({ standing });
});

test("a run's traffic carries its repository and branch, and follows a switch", async () => {
  const gatehouse = await startGatehouse();
  const repo = scratchFolder();
  const git = (...args: string[]) => execFileSync('git', args, { cwd: repo, env: { PATH: process.env['PATH'] } });
  git('init', '-q', '-b', 'feature/naïve');
  mkdirSync(join(repo, 'src'));
  const { run } = await gatehouse.client.startRun('claude', join(repo, 'src'));
  const place = async () => {
    await gatehouse.send(prompt('Hello'), { path: `/claude~${run}/anthropic/v1/messages` });
    return gatehouse.last();
  };
  expect(await place()).toMatchObject({ repo, branch: 'feature/naïve', run, session: run });
  git('checkout', '-q', '-b', 'other');
  await expect.poll(place).toMatchObject({ branch: 'other' });
});
