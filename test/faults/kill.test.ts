import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expectPromisesKept } from './oracle.ts';
import { dice, LONG, SLOW } from './seed.ts';
import { startTrial, writeUnruly } from './trial.ts';

const ROUNDS = LONG ? 200 : 8;
const ignore = () => {};

test(
  `kill -9 at ${ROUNDS} random moments, amid traffic, acts, questions and plugin restarts`,
  SLOW,
  async ({ annotate }) => {
    const trial = await startTrial({ armed: true });
    const { gatehouse, calls } = trial;
    const { below, oneIn } = dice('kills');

    for (let round = 0; round < ROUNDS; round++) {
      const { client } = gatehouse;
      const armed = round % 2 === 0;
      await trial.setArmed(armed);
      await client.setConfig('askMe', round % 4 === 2 ? 'on' : 'off');
      let alive = true;
      const answer = async () => {
        for (; alive; await setTimeout(10)) {
          for (const { id } of await client.asking.questions()) {
            trial.permitted.add(id);
            await client.asking.answer(id, 'allow').catch(ignore);
          }
        }
      };
      const [actAfterMs, rearms] = [below(100), oneIn(3)];
      const act = async () => {
        await setTimeout(actAfterMs);
        await (rearms ? trial.setArmed(!armed) : client.pin({ source: writeUnruly({ version: `1.0.${round}` }) }));
      };
      const target = calls.length + 4 + below(16);
      const work = [
        trial.traffic(
          4,
          () => alive,
          ({ dice }) => ({ cue: dice.oneIn(25) ? 'crash' : undefined }),
        ),
        act().catch(ignore),
        round % 4 === 2 && answer().catch(ignore),
      ];
      // By progress and not by the clock, so that a slow machine gets as far.
      while (calls.length < target) await setTimeout(1);
      await setTimeout(below(10));
      alive = false;
      await Promise.all([trial.kill(), ...work]);

      // The next start is killed too, perhaps while it recovers.
      if (oneIn(5)) await gatehouse.cli(['serve'], { killAfterMs: 100 + below(400) });
      await gatehouse.restart();
      const { enforcing, actsProblem } = await gatehouse.client.status();
      expect({ enforcing, actsProblem }).toEqual({ enforcing: trial.armed() ?? enforcing, actsProblem: null });
    }

    await trial.setArmed(true);
    const { log, verification } = await expectPromisesKept(trial);
    expect(verification.gaps).toEqual([]);
    const outcomes = Object.entries(Object.groupBy(log, ({ outcome }) => outcome));
    expect(outcomes.map(([outcome]) => outcome)).toEqual(
      expect.arrayContaining(['forwarded', 'stopped', 'interrupted']),
    );
    await annotate(
      `${calls.length} calls, ${trial.permitted.size} questions: ${outcomes.map(([name, { length }]) => `${length} ${name}`).join(', ')}`,
    );
  },
);
