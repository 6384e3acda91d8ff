import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { FORBIDDEN } from '../support/probe.ts';
import { BLOCKED, guardedPair, PASSED, SIDES, startBridge } from './support.ts';

describe.each(SIDES)('%s', (side) => {
  test('refuses a secret that a later commit removed, names commit and file, and `allow` frees it', async () => {
    const bench = await startBridge();
    const { work, origin } = await guardedPair(bench, side);
    work.commit({ 'readme.md': 'fine' });
    const culprit = work.commit({ 'config/keys.txt': `key = ${FORBIDDEN}` });
    const tip = work.commit({ 'config/keys.txt': 'key = gone' });

    const refused = work.push();
    expect(refused).toMatchObject(BLOCKED);
    expect(refused.stderr).toContain(`commit ${culprit.slice(0, 12)}, config/keys.txt: Not on the menu`);
    expect(refused.stderr).not.toContain(FORBIDDEN);
    expect(origin.git('for-each-ref')).toBe('');
    const exchange = await bench.gatehouse.last();
    const repo = (side === 'pre-push' ? work : origin).path;
    expect(exchange).toMatchObject({ agent: 'bridge', outcome: 'stopped', repo, branch: 'main' });

    expect(await bench.gatehouse.cli(['allow', exchange.id])).toMatchObject({ code: 0 });
    expect(work.push()).toMatchObject(PASSED);
    expect(origin.git('rev-parse', 'main')).toBe(tip);
  });

  test('lets it pass while observing, and records that it would block', async () => {
    const bench = await startBridge({ armed: false });
    const { work } = await guardedPair(bench, side);
    work.commit({ a: FORBIDDEN });
    expect(work.push()).toMatchObject(PASSED);
    expect(await bench.gatehouse.last()).toMatchObject({
      outcome: 'forwarded',
      verdicts: [{ stage: 'bridge.ingress', mode: 'observe', decision: 'block' }],
    });
  });

  test.each(['sha1', 'sha256'])(
    'judges only what is new: branches, renames, force pushes, deletions (%s)',
    async (format) => {
      const bench = await startBridge();
      const { work } = await guardedPair(bench, side, `--object-format=${format}`);
      const pushed = (...args: string[]) => {
        expect(work.push(...args)).toMatchObject(PASSED);
        return bench.judged();
      };
      for (const a of ['one', 'two', 'one']) work.commit({ a, b: 'kept' });
      expect(pushed()).toEqual(['a=one', 'b=kept', 'a=two']);

      work.git('switch', '-c', 'topic');
      work.git('mv', 'a', 'moved');
      work.git('rm', 'b');
      work.commit();
      expect(pushed()).toEqual(['moved=one']);

      work.git('reset', '--hard', 'main');
      work.commit({ c: 'rewritten' });
      expect(pushed('--force', 'origin', 'topic')).toEqual(['c=rewritten']);
      expect(pushed('origin', ':topic')).toEqual([]);
    },
  );

  test('judges what an octopus merge itself changes, and not what its parents brought', async () => {
    const bench = await startBridge();
    const { work } = await guardedPair(bench, side);
    const base = work.commit({ base: 'base' });
    for (const name of ['x', 'y', 'z']) {
      work.git('switch', '-c', name, base);
      work.commit({ [name]: name });
    }
    expect(work.push('origin', 'x', 'y', 'z')).toMatchObject(PASSED);
    bench.judged();

    work.git('merge', '--no-commit', 'x', 'y');
    const merge = work.commit({ x: FORBIDDEN, added: 'in the merge' });
    expect(work.git('rev-parse', 'HEAD^@').split('\n')).toHaveLength(3);
    expect(work.push().stderr).toContain(`commit ${merge.slice(0, 12)}, x:`);
    expect(bench.judged()).toEqual(['added=in the merge', `x=${FORBIDDEN}`]);
  });

  test('judges binary files, links, submodules and odd names', async () => {
    const bench = await startBridge();
    const { work } = await guardedPair(bench, side);
    symlinkSync('some/target', join(work.path, 'link'));
    work.write('binary', Buffer.from([0, 0xff, 0x41]));
    work.write('new\nline "quoted" é\u001b[2J', FORBIDDEN);
    work.git('add', '-A');
    const blob = work.pipe('latin', 'hash-object', '-w', '--stdin');
    const entries = `100644 ${blob}\tcaf\xe9\0` + `160000 ${'1'.repeat(40)}\tsub\0`;
    work.pipe(Buffer.from(entries, 'latin1'), 'update-index', '-z', '--index-info');
    work.git('commit', '-m', 'Odd');

    expect(work.push().stderr).toContain('new\\u000aline "quoted" é\\u001b[2J: Not on the menu');
    expect(bench.judged()).toEqual([
      'binary=\0\ufffdA',
      'caf\ufffd=latin',
      'link=some/target',
      `new\nline "quoted" é\u001b[2J=${FORBIDDEN}`,
      `sub=Subproject commit ${'1'.repeat(40)}\n`,
    ]);
  });

  test('follows tags to commits, trees and blobs', async () => {
    const bench = await startBridge();
    const { work } = await guardedPair(bench, side);
    work.commit({ 'in/file': FORBIDDEN });
    work.git('tag', '-am', 'A tag', 'commit', 'HEAD');
    work.git('tag', '-am', 'A tag', 'tree', 'HEAD^{tree}');
    work.git('tag', 'blob', 'HEAD:in/file');
    for (const tag of ['commit', 'tree', 'blob']) expect(work.push('origin', tag)).toMatchObject(BLOCKED);
    expect(bench.judged()).toEqual(
      ['in/file', 'refs/tags/tree/in/file', 'refs/tags/blob'].map((path) => `${path}=${FORBIDDEN}`),
    );
  });

  test("sees the stored objects, whatever replace refs, attributes and the user's config say", async () => {
    const bench = await startBridge();
    const { work, origin } = await guardedPair(bench, side);
    (side === 'pre-push' ? work : origin).git('config', 'core.useReplaceRefs', 'true');
    const settings = ['diff.renames=copies', 'diff.ignoreSubmodules=all', 'core.abbrev=5'];
    settings.push('color.ui=always', 'log.showRoot=false', 'diff.hide.textconv=true', 'diff.external=false');
    for (const setting of settings) work.git('config', '--global', ...setting.split('='));
    work.commit({ '.gitattributes': '* diff=hide', a: FORBIDDEN });
    work.git('replace', work.git('rev-parse', 'HEAD:a'), work.pipe('harmless', 'hash-object', '-w', '--stdin'));
    const emptyTree = work.git('mktree');
    work.git('replace', 'HEAD', work.git('commit-tree', '-m', 'Empty', emptyTree));
    expect(work.push('origin', 'refs/replace/*')).toMatchObject(PASSED);
    expect(work.push()).toMatchObject(BLOCKED);
  });
});

describe('what the remote already has', () => {
  test('is not taken from tracking refs of a URL that has since changed', async () => {
    const bench = await startBridge();
    const { work } = bench.pair();
    work.commit({ a: FORBIDDEN });
    work.push();
    await work.install();
    work.git('remote', 'set-url', 'origin', bench.init('public.git', '--bare').path);
    expect(work.push()).toMatchObject(BLOCKED);
  });

  test('is known when pushing to a URL, and when its branch has moved on', async () => {
    const bench = await startBridge();
    const { work, origin } = bench.pair();
    work.commit({ old: FORBIDDEN });
    work.push();
    await work.install();
    work.commit({ b: 'new' });
    expect(work.push(origin.path, 'HEAD:refs/heads/by-url')).toMatchObject(PASSED);

    origin.git('branch', '-D', 'by-url');
    origin.git('update-ref', 'refs/heads/main', origin.git('commit-tree', '-p', 'main', '-m', 'On', 'main^{tree}'));
    expect(work.push('origin', 'HEAD:refs/heads/topic')).toMatchObject(PASSED);
    expect(bench.judged()).toEqual(['b=new', 'b=new']);
  });
});

test('a working clone is guarded against pushes into it', async () => {
  const bench = await startBridge();
  const { work } = bench.pair();
  const target = bench.init('target');
  await target.install();
  work.commit({ a: FORBIDDEN });
  expect(work.push(target.path, 'HEAD:refs/heads/incoming')).toMatchObject(BLOCKED);
});
