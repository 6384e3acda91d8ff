import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_TEXT_BYTES } from '../../src-main/agents/handoff/file-content.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { startBridge } from './support.ts';

test('judges a range, whole even from a subfolder, and exits 3 when it is stopped', async () => {
  const bench = await startBridge();
  const work = bench.init('work');
  const culprit = work.commit({ top: FORBIDDEN });
  work.commit({ 'sub/file': 'fine' });
  const sub = bench.at(join(work.path, 'sub'));

  expect(await sub.bridge('check', 'HEAD~..HEAD')).toMatchObject({
    code: 0,
    stdout: 'Not stopped: 1 commit with 1 file.\n',
  });
  const { code, stdout } = await sub.bridge('check', 'HEAD', '--json');
  expect(code).toBe(3);
  expect(JSON.parse(stdout)).toEqual({
    stopped: true,
    armed: true,
    commits: 2,
    files: 2,
    exchanges: [
      { id: (await bench.gatehouse.last()).id, stopMessage: expect.stringContaining(`${culprit.slice(0, 12)}, top`) },
    ],
  });
});

test('fails on a bad range, on an option in its place, and outside a repository', async () => {
  const bench = await startBridge();
  const work = bench.init('work');
  work.commit({ a: 'fine' });
  const failed = (cause: string) => ({ code: 1, stderr: expect.stringContaining(cause) });
  expect(await work.bridge('check', 'nowhere..HEAD')).toMatchObject(failed('nowhere..HEAD'));
  expect(await work.bridge('check', '--', '--max-count=0')).toMatchObject(failed('--max-count=0'));
  expect(await bench.at(bench.folder).bridge('check', 'HEAD')).toMatchObject(failed('not a git repository'));
  expect(await bench.gatehouse.log()).toEqual([]);
});

test("splits the files among submissions that fit the plugin's ceiling", async () => {
  const bench = await startBridge({ manifest: { content: { lease: 'text', maxExchangeBytes: 1000 } } });
  const work = bench.init('work');
  for (const name of 'abcde') work.commit({ [name]: 'é'.repeat(200) });
  expect(await work.bridge('check', 'HEAD')).toMatchObject({ code: 0 });
  expect(bench.probe.calls().map(({ items }) => items.map(({ path }) => path).join(''))).toEqual(['ab', 'cd', 'e']);
});

test.each([
  ['maxItemBytes', 2000, { maxItemBytes: 1000 }],
  ['maxExchangeBytes', 2000, { maxItemBytes: 1000, maxExchangeBytes: 1000 }],
  ['what is ever sent', MAX_TEXT_BYTES + 1, {}],
])('stops a file over %s, names it, and can be told to allow it', async (_ceiling, size, ceilings) => {
  const bench = await startBridge({ manifest: { content: { lease: 'text', ...ceilings } } });
  const work = bench.init('work');
  const commit = work.commit({ 'big.bin': Buffer.alloc(size, 'x'), small: 'fine' });
  const { code, stdout } = await work.bridge('check', 'HEAD');
  expect(code).toBe(3);
  expect(stdout).toContain(`commit ${commit.slice(0, 12)}, big.bin`);

  const wayOut = /`gatehouse (allow [^`]+)`/.exec(stdout)?.[1] ?? '';
  expect(await bench.gatehouse.cli(wayOut.split(' '))).toMatchObject({ code: 0 });
  expect(await work.bridge('check', 'HEAD')).toMatchObject({ code: 0 });
});

test('sends a large text only if a plugin would read it', async () => {
  const megabytes = (count: number) => count * 1024 * 1024;
  const bench = await startBridge({ manifest: { content: { lease: 'text', maxItemBytes: megabytes(2) } } });
  const work = bench.init('work');
  work.commit({ read: FORBIDDEN.padStart(megabytes(2)), unread: FORBIDDEN.padStart(megabytes(2) + 1) });
  expect((await work.bridge('check', 'HEAD')).stdout).toContain('read: Not on the menu');
  const { request } = await bench.gatehouse.client.exchange((await bench.gatehouse.last()).id);
  expect(request.items.map(({ text, size }) => [text.length, size])).toEqual([
    [megabytes(2), megabytes(2)],
    [0, megabytes(2) + 1],
  ]);
});

test('fails rather than passes when an object is missing', async () => {
  const bench = await startBridge();
  const work = bench.init('work');
  const tree = work.pipe(`100644 blob ${'1'.repeat(40)}\tlost\n`, 'mktree', '--missing');
  const commit = work.git('commit-tree', '-m', 'Broken', tree);
  expect(await work.bridge('check', commit)).toMatchObject({ code: 1, stderr: expect.stringContaining('missing') });
});
