import type { ReactNode } from 'react';
import type { ApprovalKind, KeyStatus, Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Facts } from '../ui/facts.tsx';
import { Section } from '../ui/section.tsx';
import { PassphraseButtons } from './passphrase.tsx';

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
    <Section title="Signing key" about="Only a change that this key has signed takes effect.">
      <div className="card">
        <Facts
          facts={[
            ['State', STATES[key.state]],
            ['Problem', key.problem],
            ['Kept in', protectionOf(key)],
            ['Loosening', APPROVALS[approval]],
          ]}
        />
        <div className="row">
          {key.state !== 'ready' && (
            <ActionButton action={client.unlockKey}>{key.state === 'locked' ? 'Unlock' : 'Try again'}</ActionButton>
          )}
          {key.state !== 'unavailable' && <PassphraseButtons isSet={key.passphrase} />}
        </div>
      </div>
    </Section>
  );
}

function protectionOf({ keptIn, passphrase }: KeyStatus): string {
  if (keptIn === 'keychain') return `A file sealed by the system keychain${passphrase ? ' and your passphrase' : ''}.`;
  if (passphrase) return 'A file encrypted with your passphrase. No keychain protects it.';
  return 'A file with no keychain or passphrase. Any program that runs as you can read it.';
}
