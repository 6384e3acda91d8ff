import { expect, test } from 'vitest';
import { GroupCommit } from '../../src-main/record/group-commit.ts';

function committing() {
  const groups: string[][] = [];
  const commits = new GroupCommit<string>(async (values) => {
    if (values.includes('bad')) throw new Error('refused');
    groups.push(values);
  });
  return { groups, commits };
}

test('an urgent value takes those that wait along, in order', async () => {
  const { groups, commits } = committing();
  void commits.add('reply', false);
  await Promise.resolve();
  expect(groups).toEqual([]);
  await commits.add('request', true);
  await commits.add('next', true);
  expect(groups).toEqual([['reply', 'request'], ['next']]);
});

test('a value that gets no company is committed all the same, and at once for a flush', async () => {
  const { groups, commits } = committing();
  await commits.add('alone', false);
  void commits.add('asked for', false);
  await commits.flush();
  expect(groups).toEqual([['alone'], ['asked for']]);
});

test('a commit that fails fails its own values only', async () => {
  const { groups, commits } = committing();
  await expect(commits.add('bad', true)).rejects.toThrow('refused');
  await commits.flush();
  await commits.add('good', true);
  expect(groups).toEqual([['good']]);
});
