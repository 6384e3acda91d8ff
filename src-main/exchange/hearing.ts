import { setImmediate } from 'node:timers/promises';
import type { Mode, Seat, Verdict } from '../contract/exchange.ts';
import type { Case } from '../judge/case.ts';
import type { Judge } from '../judge/judge.ts';
import { pinsAt, seatOf } from '../judge/select.ts';
import type { Ledger } from './ledger.ts';

/** Asks the armed plugins, which the exchange waits for. */
export function hearArmed(judge: Judge, ledger: Ledger, matter: Case): Promise<Verdict[]> {
  return Promise.all(
    pinsAt(matter.policy, matter.stage, 'enforce').map((pin) => {
      const verdict = judge.verdict(pin, matter);
      ledger.expect(seatOf(pin, matter.stage), verdict);
      return verdict;
    }),
  );
}

/** Asks the observing plugins, once the traffic that is ready has moved on. */
export function hearObservers(judge: Judge, ledger: Ledger, matter: Case): void {
  for (const pin of pinsAt(matter.policy, matter.stage, 'observe')) {
    ledger.expect(
      seatOf(pin, matter.stage),
      setImmediate().then(() => judge.verdict(pin, matter)),
    );
  }
}

export function seatsAt({ policy, stage }: Pick<Case, 'policy' | 'stage'>, ...modes: Mode[]): Seat[] {
  return modes.flatMap((mode) => pinsAt(policy, stage, mode).map((pin) => seatOf(pin, stage)));
}
