import { useCallback, useState, type ReactNode } from 'react';
import { describeForgotten, type ForgetTarget } from '../../src-main/contract/erasing.ts';
import { client } from '../service/client.ts';
import { notify, useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';
import { KIND_LABELS } from '../ui/format.ts';
import { Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { offerToForget, useForgetting } from './forgetting.ts';
import './storage.css';

export function ForgetDialog(): ReactNode {
  const target = useForgetting((state) => state.target);
  return target && <Confirmation target={target} />;
}

function Confirmation({ target }: { target: ForgetTarget }): ReactNode {
  const preview = useFetched(useCallback(() => client.erasing.preview(target), [target]));
  const [problem, setProblem] = useState<string | null>(null);
  // An erasure goes on when its dialog is closed, and a failure must still be heard of.
  const isOpen = (): boolean => useForgetting.getState().target === target;
  const { busy, run } = useAction((failure) => (isOpen() ? setProblem(failure) : notify(failure)));
  const { value } = preview;

  async function forget(): Promise<void> {
    const forgotten = await client.erasing.forget(target);
    if (isOpen()) offerToForget(null);
    if (forgotten.recordedSince > 0) notify(describeForgotten(forgotten));
  }

  return (
    <Modal
      destructive
      title={'item' in target ? 'Forget this item everywhere?' : 'Forget this session?'}
      submit={busy ? 'Erasing…' : 'Erase for good'}
      busy={busy || !value}
      onSubmit={() => run(forget)}
      onClose={() => offerToForget(null)}
    >
      {!value && preview.problem === undefined && (
        <p className="muted" role="status">
          Searching the record…
        </p>
      )}
      {value && (
        <>
          <p className="callout row" data-tone="quiet">
            <span className="muted forget-kind">{value.kind ? KIND_LABELS[value.kind] : 'Session'}</span>
            <span className="grow clip">{value.excerpt}</span>
          </p>
          <ul className="forget-effects" aria-label="What will happen">
            {value.effects.map((effect) => (
              <li key={effect}>{effect}</li>
            ))}
          </ul>
        </>
      )}
      <Problem>{preview.problem ?? problem}</Problem>
    </Modal>
  );
}
