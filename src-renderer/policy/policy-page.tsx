import type { ReactNode } from 'react';
import type { AgentSummary, Status } from '../../src-main/contract/api.ts';
import type { FailMode, Policy } from '../../src-main/contract/policy.ts';
import { Guardrails } from '../agents/guardrails.tsx';
import { CheckBundle } from '../export/check-bundle.tsx';
import { AskMeSetting } from '../asking/ask-me-setting.tsx';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';
import { Segmented } from '../ui/segmented.tsx';
import { Acts } from './acts.tsx';
import { Export } from './export.tsx';
import { Providers } from './providers.tsx';
import { SigningKey } from './signing-key.tsx';
import { Verify } from './verify.tsx';
import './policy.css';

const FAIL_MODES = [
  { value: 'closed', label: 'Stop it' },
  { value: 'open', label: 'Let it through' },
] as const;

/** Together, so that no column moves under the pointer. A record that cannot be read has a banner of its own. */
const load = (): Promise<[Policy, AgentSummary[]]> => Promise.all([client.policy(), client.agents().catch(() => [])]);

export function PolicyPage({ status }: { status: Status }): ReactNode {
  const { value: [policy, agents = []] = [], problem } = useFetched(load, status);
  // Acts that fail to verify give no policy, and the banner says so.
  const trusted = status.actsProblem === null;
  if (!policy && problem === undefined) return null;

  return (
    <div className="page stack">
      {trusted && <Problem>{problem}</Problem>}
      {trusted && policy && (
        <>
          <Guardrails agents={agents} policy={policy} />
          <AskMeSetting status={status} />
          <Section title="Fail mode">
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
          </Section>
          <Providers providers={policy.providers} proxy={status.proxy} />
          <Export act={status.act} />
        </>
      )}
      <SigningKey status={status} />
      <Verify />
      <CheckBundle />
      <Acts status={status} />
    </div>
  );
}
