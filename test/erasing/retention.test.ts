import { expect, test } from 'vitest';
import type { Gatehouse } from '../support/gatehouse.ts';
import { expectVerified, noise, seed, serveSeeded, stillStored } from './support.ts';

async function afterPasses({ client }: Pick<Gatehouse, 'client'>, count: number) {
  const isOver = async () => {
    const { tombstones, unfinished } = await client.erasing.storage();
    return tombstones.length >= count && !unfinished;
  };
  await expect.poll(isOver, { timeout: 20_000 }).toBe(true);
  return (await client.sessions()).map(({ id }) => String(id)).toSorted();
}

test('by age: a session goes as a whole, by its last exchange, once the limit is set and at each start', async () => {
  const gatehouse = await serveSeeded([
    { session: 'old', text: 'quokkaprompt', daysAgo: 40 },
    { session: null, text: 'numbatloose', daysAgo: 40 },
    { session: 'resumed', text: 'pangolinfirst', daysAgo: 40 },
    { session: 'resumed', text: 'Go on', daysAgo: 2 },
    { session: null, text: 'pangolinloose', daysAgo: 2 },
  ]);
  expect((await gatehouse.cli(['storage'])).stdout).toMatch(/5 exchanges.*Nothing is erased by itself/s);
  expect(await gatehouse.cli(['config', 'set', 'retentionDays', '30'])).toMatchObject({ code: 0 });
  expect(await afterPasses(gatehouse, 1)).toEqual(['null', 'resumed']);
  const words = ['quokkaprompt', 'numbatloose', 'pangolinfirst', 'pangolinloose'];
  expect(stillStored(gatehouse.home, ...words)).toEqual(words.slice(2));

  await gatehouse.kill();
  seed(gatehouse.home, [{ session: 'aged', text: 'Hello', daysAgo: 31 }]);
  await gatehouse.restart();
  expect(await afterPasses(gatehouse, 2)).toEqual(['null', 'resumed']);
  expect((await gatehouse.client.erasing.storage()).tombstones).toMatchObject([
    { why: 'retention', what: 'session aged' },
    { why: 'retention', exchanges: 2 },
  ]);
  await expectVerified(gatehouse);
});

test('by size: the oldest go until the files are under the limit, and a live session never does', async () => {
  const day = (session: string, daysAgo: number) =>
    Array.from({ length: 100 }, (_, turn) => ({ session, daysAgo, text: noise(session + turn, 6000) }));
  const gatehouse = await serveSeeded([4, 3, 2, 1, 0].flatMap((age) => day(`day${age}`, age)));
  const onDisk = async () => {
    const { record, search } = (await gatehouse.client.erasing.storage()).bytes;
    return record + search;
  };
  const limit = Math.round((await onDisk()) * 0.8);
  await gatehouse.client.setConfig('retentionSize', `${limit / 1e6} MB`);
  expect(await afterPasses(gatehouse, 1)).toEqual(['day0', 'day1', 'day2']);
  expect(await onDisk()).toBeLessThan(limit);

  await gatehouse.client.setConfig('retentionSize', '1mb');
  expect(await afterPasses(gatehouse, 2)).toEqual(['day0']);
  await expectVerified(gatehouse);
});
