import { expect, test } from 'vitest';
import type { Policy } from '../../src-main/contract/policy.ts';
import { DEFAULT_POLICY } from '../../src-main/policy/defaults.ts';
import { countUnder, type Replayed } from '../../src-main/rehearsal/replayed.ts';
import { FORECAST_MS, Survey } from '../../src-main/rehearsal/survey.ts';

const policy = {
  ...DEFAULT_POLICY,
  plugins: [{ alias: 'p', digest: '', settings: {}, armed: ['model.request'] }],
} as Policy;
const BLOCK = { plugin: 'p', stage: 'model.request', decision: 'block', namesItem: true, stopping: 'by_fail_mode' };

test('a long survey counts as if it had kept every exchange, in whatever order they came', () => {
  const now = Date.now();
  const all = Array.from({ length: 9000 }, (_, n) => {
    const at = (n < 500 ? now - FORECAST_MS : now) - 20_000 + n;
    const facts = {
      seq: at,
      at,
      id: '',
      agent: 'a',
      session: `s${n % 40}`,
      isTurn: n % 7 > 0,
      pending: n % 1000 === 1,
    };
    return { ...facts, state: n % 97 ? 'judged' : 'not_replayable', objections: n % 13 ? [] : [BLOCK] } as Replayed;
  });
  const survey = new Survey(policy);
  survey.finished = { at: now, heard: 0 };
  for (let lane = 0; lane < 9; lane++) survey.add(all.filter((_, n) => n % 9 === lane));
  // One is judged again, and two are erased.
  all[900] = { ...all[900], objections: [BLOCK] } as Replayed;
  survey.add([all[900]]);
  const erased = new Set([all[909].seq, all[1300].seq]);
  survey.remove(erased);

  const left = all.slice(500).filter(({ seq }) => !erased.has(seq));
  const counts = countUnder(policy, left, now);
  expect(counts.stuck).toBeGreaterThan(0);
  expect(survey.resultUnder(policy, 0)).toMatchObject(counts);
  expect(all.filter(({ seq }) => survey.isSettled(seq))).toEqual(left.filter(({ pending }) => !pending));
});
