import type { Forecast } from '../contract/rehearsal.ts';
import type { Policy } from '../contract/policy.ts';
import { Eraser } from '../erasing/eraser.ts';
import { warn } from '../home/log.ts';
import type { Parts } from '../operations/parts.ts';
import { actFiles } from '../policy/acts.ts';
import { Approval } from '../policy/approval.ts';
import type { Approver } from '../policy/approver.ts';
import { PolicyKeeper } from '../policy/keeper.ts';
import { Recorder } from '../record/recorder.ts';
import { ActKey } from '../signing/act-key.ts';
import type { KeyStore } from '../signing/key-store.ts';
import type { Base } from './base.ts';

export interface Books extends Pick<Parts, 'recorder' | 'keeper' | 'eraser'> {
  key: ActKey;
  approval: Approval;
}

interface Options {
  keyStore: KeyStore | undefined;
  approver: Approver | undefined;
  forecastOf: (policy: Policy) => Forecast;
}

/** Opens the record, and then the policy, whose newest act the record has witnessed. */
export async function openBooks(
  { home, onStop, announceStatus }: Base,
  { keyStore, approver, forecastOf }: Options,
): Promise<Books> {
  const recorder = new Recorder(home).on('health', () => {
    if (recorder.problem !== null) warn(recorder.problem);
    announceStatus();
  });
  onStop(() => recorder.close());
  const [witness, key] = await Promise.all([
    recorder.open(),
    ActKey.open(home.actKey, keyStore, actFiles(home.acts).length > 0),
  ]);

  const approval = new Approval(key, approver);
  const keeper = new PolicyKeeper({
    folder: home.acts,
    key,
    approval,
    witness,
    recordAct: ({ seq, hash }): Promise<void> => recorder.write({ type: 'act', seq, hash }),
    forecastOf,
  });
  onStop(() => keeper.close());

  const eraser = new Eraser({ home, recorder, keeper, approval });
  eraser.watch(announceStatus);
  onStop(() => eraser.stop());
  return { recorder, key, approval, keeper, eraser };
}
