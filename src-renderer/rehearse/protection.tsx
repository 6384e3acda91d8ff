import { Check, CircleHelp, Minus, ShieldAlert, ShieldCheck, ShieldOff, TriangleAlert } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { create } from 'zustand';
import type { Status } from '../../src-main/contract/api.ts';
import { CHECK_LABELS } from '../../src-main/contract/protection.ts';
import type { ProtectionCheck, ProtectionTest } from '../../src-main/contract/protection.ts';
import { STAGE_TEXTS } from '../plugins/stages.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Badge, type BadgeStyle } from '../ui/badge.tsx';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';
import { ExchangeLink, Listing } from './listing.tsx';

const STYLES: Record<ProtectionCheck['result'], BadgeStyle> = {
  stopped: { icon: Check, tone: 'good' },
  passed: { icon: TriangleAlert, tone: 'danger', look: 'dashed' },
  unproven: { icon: CircleHelp, tone: 'doubt', look: 'dashed' },
  not_armed: { icon: ShieldOff, tone: 'warning' },
  switched_off: { icon: Minus, tone: 'quiet' },
  no_sample: { icon: CircleHelp, tone: 'doubt' },
};

/** It outlasts a look at one of its exchanges, and holds only under the act that it was made under. */
const useLastTest = create<{ test?: ProtectionTest; act?: number }>(() => ({}));

export function Protection({ status }: { status: Status }): ReactNode {
  const { value: agents = [] } = useFetched(client.agents, status.act);
  const [agent, setAgent] = useState('');
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);
  const { test, act } = useLastTest();

  async function start(): Promise<void> {
    useLastTest.setState({ test: undefined });
    useLastTest.setState({ test: await client.rehearsal.testProtection(agent || undefined), act: status.act });
  }

  return (
    <Section
      title="Protection"
      about={
        status.plugins.length > 0
          ? 'Tries each armed stage with harmless samples and a built-in mock.'
          : 'Pin and arm a plugin, then see each stage stop a harmless sample.'
      }
      action={
        <div className="row">
          <select aria-label="Whose guardrails" value={agent} onChange={({ target }) => setAgent(target.value)}>
            <option value="">Default guardrails</option>
            {agents.map(({ id }) => (
              <option key={id} value={id}>
                As {id}
              </option>
            ))}
          </select>
          <button className="button" disabled={busy || status.plugins.length === 0} onClick={() => run(start)}>
            {busy ? 'Testing…' : 'Test my protection'}
          </button>
        </div>
      }
    >
      <Problem>{problem}</Problem>
      {test && act === status.act && <Checks test={test} />}
    </Section>
  );
}

function Checks({ test: { ok, summary, checks, agent } }: { test: ProtectionTest }): ReactNode {
  const failed = checks.some(({ result }) => result === 'passed');
  const isWhole = ok && checks.every(({ result }) => result === 'stopped' || result === 'switched_off');
  return (
    <>
      <div className="callout row" data-tone={isWhole ? 'good' : failed ? 'danger' : 'warning'} role="status">
        {isWhole ? <ShieldCheck /> : <ShieldAlert />}
        <strong className="grow">{summary}</strong>
        <span className="muted">{agent === null ? 'Default guardrails' : `As ${agent}`}</span>
      </div>
      <Listing
        headings={['Stage', 'Guardrail', 'Result', 'Exchange']}
        shownAtFirst={Infinity}
        rows={STAGE_TEXTS.flatMap(([stage, title]) =>
          checks.filter((check) => check.stage === stage).map((check) => ({ ...check, title })),
        )}
        cells={({ title, plugin, guardrail, result, detail, exchange }) => [
          title,
          <>
            {guardrail === null ? plugin : `${plugin}/${guardrail}`}
            <small className="prose">{detail}</small>
          </>,
          <Badge key="result" {...STYLES[result]}>
            {CHECK_LABELS[result]}
          </Badge>,
          exchange && <ExchangeLink key="exchange" id={exchange} />,
        ]}
      />
    </>
  );
}
