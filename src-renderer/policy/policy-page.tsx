import type { ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import type { FailMode } from '../../src-main/contract/policy.ts';
import { client } from '../service/client.ts';
import { Segmented } from '../ui/segmented.tsx';
import { Acts } from './acts.tsx';
import { SigningKey } from './signing-key.tsx';
import './policy.css';

const FAIL_MODES = [
  { value: 'closed', label: 'Stop it' },
  { value: 'open', label: 'Let it through' },
] as const;

export function PolicyPage({ status }: { status: Status }): ReactNode {
  return (
    <div className="page stack">
      <SigningKey status={status} />
      <section className="stack" aria-label="Fail mode">
        <h2>Fail mode</h2>
        <div className="card">
          <div className="row">
            <div className="grow">
              <p>When an armed plugin cannot judge an exchange</p>
              <p className="muted">After a crash, a timeout or a broken pin. Either way it shows as unjudged.</p>
            </div>
            <Segmented<FailMode>
              label="Fail mode"
              options={FAIL_MODES}
              value={status.failMode}
              onChoose={(mode) => client.setConfig('failMode', mode)}
            />
          </div>
        </div>
      </section>
      <Acts status={status} />
    </div>
  );
}
