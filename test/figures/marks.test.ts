import { expect, test } from 'vitest';
import { unlinkViolations } from '../../src-main/figures/unlink.ts';
import { withRecord } from '../record/files.ts';
import { filesHolding } from '../support/home-files.ts';
import { FORBIDDEN } from '../support/probe.ts';
import { answering, startGuarded } from './support.ts';

const [FIRST, SECOND] = [`a ${FORBIDDEN}`, `another ${FORBIDDEN}`];

test('a mark is chained, shows on every resend, changes nothing enforced, and can be taken back', async () => {
  const { gatehouse, say } = await startGuarded({ armed: true });
  const marks = async (id: string) => (await gatehouse.client.figures.violations(id)).map((each) => each.falsePositive);
  const { act } = await gatehouse.client.status();
  const earlier = await say([FIRST]);
  const both = await say([FIRST, SECOND]);
  expect((await gatehouse.cli(['mark', both.id, '--item', '0'])).stdout).toMatch(/^Marked.*\n.*item 0 +probe\/fruit/);
  await gatehouse.cli(['mark', both.id, '--item', '0', '--guardrail', 'probe/fruit']);

  await gatehouse.restart();
  const later = await say(['moved down', FIRST, SECOND]);
  const elsewhere = await say([FIRST], { session: 'two' });
  expect(later.outcome).toBe('stopped');
  expect(await gatehouse.client.status()).toMatchObject({ act });
  expect(await Promise.all([earlier, later, elsewhere].map(({ id }) => marks(id)))).toEqual([
    [true],
    [true, false],
    [false],
  ]);
  expect((await gatehouse.cli(['show', later.id])).stdout).toMatch(/Marked as false positives\n.*item 1/);
  const figures = await gatehouse.client.figures.stats();
  expect(figures.falsePositiveRate).toEqual({ count: 1, of: 3 });
  expect(figures.confidence.bands.at(-1)).toMatchObject({ violations: 3, falsePositives: 1 });

  await gatehouse.cli(['mark', earlier.id, '--undo']);
  expect(await marks(later.id)).toEqual([false, false]);
  const entries = withRecord(gatehouse.home, (db) =>
    db.prepare<[], string>(`SELECT json FROM entries WHERE json ->> 'type' = 'mark'`).pluck().all(),
  );
  const place = {
    type: 'mark',
    of: both.id,
    stage: 'model.request',
    plugin: 'probe',
    position: 0,
    written: expect.any(String),
  };
  expect(entries.map((json) => JSON.parse(json))).toEqual([
    { ...place, falsePositive: true },
    { ...place, falsePositive: false },
  ]);
  expect(await gatehouse.client.verify()).toMatchObject({ ok: true });
});

test('an observed block that names no item can be marked, and what is no finding cannot', async () => {
  const { gatehouse, say } = await startGuarded();
  const vague = await say([answering({ decision: 'block', reason: 'Hmm' })]);
  expect(await gatehouse.client.figures.mark(vague.id, { falsePositive: true })).toMatchObject([
    { item: null, guardrail: null, falsePositive: true },
  ]);
  const fine = await say(['hello']);
  for (const [args, message] of [
    [[fine.id], 'No plugin blocked'],
    [[vague.id, '--guardrail', 'other'], 'No finding is like that'],
    [['nothing'], 'There is no exchange'],
  ] as const) {
    expect(await gatehouse.cli(['mark', ...args])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  }
});

test("a violation's id differs from home to home, and is only in its exchange's entries", async () => {
  const ids: string[] = [];
  for (const { gatehouse, say } of await Promise.all([startGuarded(), startGuarded()])) {
    const [{ id }] = await gatehouse.client.figures.mark((await say([FIRST])).id, { falsePositive: true });
    await gatehouse.kill();
    expect(filesHolding(gatehouse.home, id)).toEqual(['record/record.db']);
    const select = 'SELECT count(*) FROM entries WHERE exchange IS NULL AND instr(json, ?)';
    expect(withRecord(gatehouse.home, (db) => db.prepare(select).pluck().get(id))).toBe(0);
    ids.push(id);
  }
  expect(ids[0]).not.toBe(ids[1]);
});

test('an erased item leaves its violation a new id, the same in each resend', async () => {
  const { say } = await startGuarded();
  const [first] = (await say([FIRST, SECOND])).verdicts;
  const [resent] = (await say(['moved down', FIRST, SECOND])).verdicts;
  const [erased, kept] = unlinkViolations(first, (item) => item === '0').violations!;
  expect(erased.id).not.toBe(first.violations![0].id);
  expect(kept).toEqual(first.violations![1]);
  expect(unlinkViolations(resent, (item) => item === '1').violations).toEqual([erased, kept]);
});
