import type { ExchangeSummary } from '../contract/exchange.ts';
import { Audit } from '../figures/audit.ts';
import { NamingJudge } from '../figures/naming-judge.ts';
import { Statistics } from '../figures/statistics.ts';
import type { Judge } from '../judge/judge.ts';
import type { Parts } from '../operations/parts.ts';
import { openUnattendedKey } from '../signing/key-file.ts';
import { Telemetry } from '../telemetry/telemetry.ts';

type Needs = Pick<Parts, 'home' | 'recorder' | 'keeper' | 'secrets' | 'host' | 'eraser' | 'onStop'> & {
  ownPort: () => number;
};

export type Overseers = Pick<Parts, 'statistics' | 'audit' | 'telemetry'>;

interface Oversight {
  judge: Judge;
  /** Takes each announcement of an exchange. */
  note: (exchange: ExchangeSummary) => void;
  parts: Overseers;
}

/** Wires what names, counts, logs and exports violations. The record must be open, since that makes its key. */
export function startOversight(needs: Needs): Oversight {
  const { home, recorder, host } = needs;
  const recordKey = openUnattendedKey(home.recordKey);
  const statistics = new Statistics(home, recorder);
  const audit = new Audit(home.violationLog, statistics, recorder.nextExchange());
  const telemetry = new Telemetry({ ...needs, audit, recordKey });
  needs.onStop(async () => {
    await audit.told;
    await Promise.all([statistics.close(), telemetry.close()]);
  });
  return {
    judge: new NamingJudge(host, recordKey),
    note: (exchange): void => {
      audit.note(exchange);
      telemetry.note(exchange);
    },
    parts: { statistics, audit, telemetry },
  };
}
