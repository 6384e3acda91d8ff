import { Download, TriangleAlert } from 'lucide-react';
import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { plural } from '../../src-main/contract/amounts.ts';
import { EXPORT_FORMATS, type ExportFormat, type ExportPreview } from '../../src-main/contract/export.ts';
import { sessionScope } from '../feed/feed-sync.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Copyable } from '../ui/copy.tsx';
import { Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { Sentence } from '../ui/sentence.tsx';
import './export.css';

const FORMATS: Record<ExportFormat, [name: string, about: string]> = {
  bundle: ['Signed bundle', 'Proof: `gatehouse verify` checks it on any machine.'],
  html: ['Web page', 'To read: one file that shows each turn once, with no script.'],
  har: ['HAR', 'For HTTP tools: every request and reply in full.'],
  jsonl: ['JSON Lines', 'For scripts: one exchange a line.'],
};

/** Exports the session that the feed is narrowed to. */
export function ExportButton(): ReactNode {
  const [filter, setFilter] = useState<string | null>(null);
  return (
    <>
      <button className="button" onClick={() => setFilter(sessionScope())}>
        <Download /> Export
      </button>
      {filter !== null && createPortal(<ExportDialog filter={filter} onClose={() => setFilter(null)} />, document.body)}
    </>
  );
}

function ExportDialog({ filter, onClose }: { filter: string; onClose: () => void }): ReactNode {
  const { value: preview, problem: unread } = useFetched(
    useCallback(() => client.prove.previewExport(filter), [filter]),
  );
  const [format, setFormat] = useState<ExportFormat>('bundle');
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);
  const saving = useRef<AbortController>(null);
  useEffect(() => () => saving.current?.abort(), []);

  // The browser fetches the file itself and streams it to disk, so the page never holds it.
  async function save(): Promise<void> {
    saving.current = new AbortController();
    const { path } = await client.prove.exportLink({ filter, format }, saving.current.signal);
    Object.assign(document.createElement('a'), { href: path, download: '' }).click();
    onClose();
  }

  const saveLabel = preview && preview.findings.length > 0 ? 'Save anyway' : 'Save';
  return (
    <Modal
      title="Export this session"
      submit={busy ? 'Verifying…' : saveLabel}
      busy={busy || !preview}
      onSubmit={() => run(save)}
      onClose={onClose}
    >
      <div className="card export-formats" role="radiogroup" aria-label="Format">
        {EXPORT_FORMATS.map((each) => (
          <label key={each}>
            <input type="radio" name="format" checked={each === format} onChange={() => setFormat(each)} />
            <strong>{FORMATS[each][0]}</strong>
            <span className="muted">
              <Sentence>{FORMATS[each][1]}</Sentence>
            </span>
          </label>
        ))}
      </div>
      {preview && <Contents preview={preview} />}
      {preview && format === 'bundle' && (
        <div className="stack export-signer">
          <span className="muted">Send the receiver your key's fingerprint by another way, to compare.</span>
          <Copyable what="fingerprint" text={preview.signer} />
        </div>
      )}
      <Problem>{problem ?? unread}</Problem>
    </Modal>
  );
}

function Contents({ preview: { exchanges, findings, unjudged } }: { preview: ExportPreview }): ReactNode {
  return (
    <>
      {findings.length > 0 && (
        <div className="callout row" data-tone="warning" role="alert">
          <TriangleAlert />
          <div className="grow">
            <strong>It holds known findings.</strong> What was stopped is in it too.
            {findings.map(({ guardrail, exchanges: count }) => (
              <p key={guardrail}>
                <code>{guardrail}</code> in {plural(count, 'exchange')}
              </p>
            ))}
          </div>
        </div>
      )}
      <p>
        {plural(exchanges, 'exchange')}, with every prompt, file and result. Nothing is redacted.
        {unjudged > 0 && ` No plugin has judged ${unjudged === exchanges ? 'any of it' : `${unjudged} of them`}.`}
      </p>
    </>
  );
}
