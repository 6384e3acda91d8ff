import type { Home } from '../home/paths.ts';
import { readActs, type Witness } from '../policy/acts.ts';
import { readHead, witnessedAct } from '../record/chain.ts';
import { verifyRecord } from '../record/verify.ts';
import { readKeyFile } from '../signing/key-file.ts';
import { isArmed, STAGE } from './ingress.ts';

/** Why a push that could not be judged must be refused, if it must. From the home's files, as the service may be down. */
export function reasonToRefuse(home: Home): string | undefined {
  const { policy, problem } = readActs(home.acts, readKeyFile(home.actKey)?.publicKey, witnessOf(home));
  if (problem !== null) return `the signed acts fail to verify (${problem})`;
  return policy && isArmed(policy) ? `${STAGE} is armed` : undefined;
}

/** The record may be large, so it is read only to tell a head that was removed from one that never was. */
function witnessOf(home: Home): Witness {
  const head = readHead(home.record, readKeyFile(home.recordKey)?.publicKey);
  return head === 'missing' ? verifyRecord(home).act : witnessedAct(head, undefined);
}
