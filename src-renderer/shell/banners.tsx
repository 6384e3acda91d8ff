import { DatabaseZap, Play, PlugZap, ShieldX, Unplug, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useConnection } from '../service/connection.ts';
import { useAction } from '../service/use-action.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Modal } from '../ui/modal.tsx';
import { Sentence } from '../ui/sentence.tsx';

export function Banners({ status }: { status: Status }): ReactNode {
  const lost = useConnection(({ link }) => link === 'lost');
  return (
    <>
      {status.shell === 'demo' && (
        <Banner
          icon={Play}
          tone="quiet"
          title="This is a demo."
          action={<ActionButton action={client.stop}>End the demo</ActionButton>}
        >
          Sample traffic through a real proxy, apart from your own record and policy. No tool runs.
        </Banner>
      )}
      {lost && (
        <Banner icon={Unplug} tone="warning" title="The connection to Gatehouse is lost.">
          Trying again. If it was restarted, run <code>gatehouse open</code>.
        </Banner>
      )}
      {status.actsProblem !== null && (
        <Banner icon={ShieldX} tone="danger" title="The policy cannot be trusted." action={<ResetPolicy />}>
          <Sentence>{status.actsProblem}</Sentence>
        </Banner>
      )}
      {status.recordProblem !== null && (
        <Banner icon={DatabaseZap} tone="warning" title="Not recording.">
          <Sentence>{status.recordProblem}</Sentence>
        </Banner>
      )}
      {status.plugins.map(
        ({ alias, problem }) =>
          problem !== null && (
            <Banner key={alias} icon={PlugZap} tone="warning" title={`${alias} is not running.`}>
              <Sentence>{problem}</Sentence>
            </Banner>
          ),
      )}
    </>
  );
}

interface BannerProps {
  icon: LucideIcon;
  tone: 'quiet' | 'warning' | 'danger';
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

function Banner({ icon: Icon, tone, title, action, children }: BannerProps): ReactNode {
  return (
    <div className="banner" data-tone={tone}>
      <Icon />
      <p role={tone === 'quiet' ? 'note' : 'alert'}>
        <strong>{title}</strong> {children}
      </p>
      {action}
    </div>
  );
}

function ResetPolicy(): ReactNode {
  const [asking, setAsking] = useState(false);
  const { busy, run } = useAction();

  function reset(): void {
    setAsking(false);
    run(client.resetPolicy);
  }

  return (
    <>
      <button className="button" disabled={busy} onClick={() => setAsking(true)}>
        Reset…
      </button>
      {asking && (
        <Modal
          narrow
          destructive
          title="Reset the policy?"
          submit="Reset policy"
          onSubmit={reset}
          onClose={() => setAsking(false)}
        >
          <p>
            Gatehouse starts again from its default policy: built-in providers, no plugin, nothing armed. The record is
            kept.
          </p>
        </Modal>
      )}
    </>
  );
}
