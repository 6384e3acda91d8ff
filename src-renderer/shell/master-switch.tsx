import { useId, type ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { ForecastLine } from '../rehearse/forecast-line.tsx';
import { client } from '../service/client.ts';
import { useConnection } from '../service/connection.ts';
import { useAction } from '../service/use-action.ts';
import { Switch } from '../ui/switch.tsx';
import { goTo } from './navigation.ts';

export function MasterSwitch({ status }: { status: Status }): ReactNode {
  const lost = useConnection(({ link }) => link === 'lost');
  const { run } = useAction();
  const postureId = useId();

  const stages = status.plugins.flatMap((plugin) => plugin.stages.map((stage) => plugin.armed.includes(stage)));
  const armed = stages.filter(Boolean).length;
  const usable = !lost && status.actsProblem === null && stages.length > 0;

  function posture(): ReactNode {
    if (lost) return 'Last known state';
    if (status.actsProblem !== null) return 'Refusing traffic';
    if (stages.length === 0) {
      return (
        <>
          Nothing to arm yet.{' '}
          <button className="link" onClick={() => goTo('Plugins')}>
            Pin a plugin
          </button>
        </>
      );
    }
    if (!status.enforcing) return 'Observing: nothing is stopped';
    if (armed === stages.length) return 'Armed at every stage';
    return (
      <>
        Partly armed: {armed} of {stages.length} stages.{' '}
        <button className="link" onClick={() => run(client.arm)}>
          Arm the rest
        </button>
      </>
    );
  }

  return (
    <div className="master">
      <div id={postureId} className="master-words">
        <span className="muted clip" aria-live="polite">
          {posture()}
        </span>
        {usable && <ForecastLine status={status} />}
      </div>
      <Switch
        on={status.enforcing}
        describedBy={postureId}
        disabled={!usable}
        onFlip={() => (status.enforcing ? client.disarm() : client.arm())}
      >
        Enforce
      </Switch>
    </div>
  );
}
