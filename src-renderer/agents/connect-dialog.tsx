import { TriangleAlert } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import type { ConnectPreview } from '../../src-main/contract/setup.ts';
import { useAction } from '../service/use-action.ts';
import { Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { Sentence } from '../ui/sentence.tsx';

interface Props {
  preview: ConnectPreview;
  onAgree: () => Promise<void>;
  onClose: () => void;
}

/** The edit that connecting would make, before it is made. */
export function ConnectDialog({ preview: { title, edits, newProviders, caveat }, onAgree, onClose }: Props): ReactNode {
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);
  const files = [...new Set(edits.map(({ file }) => file))];

  return (
    <Modal title={`Connect ${title}`} submit="Connect" busy={busy} onSubmit={() => run(onAgree)} onClose={onClose}>
      <p className="muted">
        {edits.length > 0
          ? 'These settings change. The rest of each file stays as it is.'
          : 'Its settings lead here already.'}
      </p>
      {files.map((file) => (
        <div key={file} className="card edits mono">
          <h3>{file}</h3>
          {edits
            .filter((edit) => edit.file === file)
            .map(({ key, before, after }) => (
              <Fragment key={key}>
                {before !== null && (
                  <p data-tone="danger">
                    <span>- </span>
                    {key} = {before}
                  </p>
                )}
                <p data-tone="good">
                  <span>+ </span>
                  {key} = {after}
                </p>
              </Fragment>
            ))}
        </div>
      ))}
      {newProviders.map(([name, url]) => (
        <p key={name}>
          Gatehouse will forward to <code>{url}</code>, as the provider {name}.
        </p>
      ))}
      <p>{title} will then work only while Gatehouse runs. Disconnect puts its settings back.</p>
      {caveat !== null && (
        <p className="callout row" data-tone="warning">
          <TriangleAlert /> <Sentence>{caveat}</Sentence>
        </p>
      )}
      <Problem>{problem}</Problem>
    </Modal>
  );
}
