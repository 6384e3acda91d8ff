import type { ExchangeSummary } from '../contract/exchange.ts';
import type { Judge } from '../judge/judge.ts';
import type { Parts } from '../operations/parts.ts';
import { openUnattendedKey } from '../signing/key-file.ts';
import { Telemetry } from '../telemetry/telemetry.ts';
import { Audit } from './audit.ts';
import { NamingJudge } from './naming-judge.ts';
import { Statistics } from './statistics.ts';

type Needs = Pick<Parts, 'home' | 'recorder' | 'keeper' | 'secrets' | 'host' | 'eraser' | 'onStop'> & {
  ownPort: () => number;
};

interface Oversight {
  judge: Judge;
  /** Takes each announcement of an exchange. */
  note: (exchange: ExchangeSummary) => void;
  parts: Pick<Parts, 'statistics' | 'audit' | 'telemetry'>;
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
