import type { ReactNode } from 'react';
import type { ApprovalKind, KeyStatus, Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Facts } from '../ui/facts.tsx';

const STATES: Record<KeyStatus['state'], string> = {
  ready: 'Ready to sign.',
  locked: 'Locked. Enforcement goes on, but a change needs the passphrase.',
  unavailable: 'Cannot sign. Enforcement goes on, but the policy cannot change.',
};

const APPROVALS: Record<ApprovalKind, string> = {
  dialog: 'Needs your answer in a native dialog.',
  passphrase: 'Needs the passphrase.',
  token: 'Needs only the API token, which any program that runs as you can read.',
};

export function SigningKey({ status: { key, approval } }: { status: Status }): ReactNode {
  return (
    <section className="stack" aria-label="Signing key">
      <h2>Signing key</h2>
      <div className="card">
        <Facts
          facts={[
            ['State', STATES[key.state]],
            ['Problem', key.problem],
            ['Kept in', protectionOf(key)],
            ['Loosening', APPROVALS[approval]],
          ]}
        />
        {key.state !== 'ready' && (
          <div>
            <ActionButton action={client.unlockKey}>{key.state === 'locked' ? 'Unlock' : 'Try again'}</ActionButton>
          </div>
        )}
      </div>
    </section>
  );
}

function protectionOf({ keptIn, passphrase }: KeyStatus): string {
  if (keptIn === 'keychain') return `A file sealed by the system keychain${passphrase ? ' and your passphrase' : ''}.`;
  if (passphrase) return 'A file encrypted with your passphrase. No keychain protects it.';
  return 'A file with no keychain or passphrase. Any program that runs as you can read it.';
}
