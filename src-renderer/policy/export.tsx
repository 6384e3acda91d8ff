import { useEffect, useState, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { TelemetryStatus } from '../../src-main/contract/telemetry.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Facts } from '../ui/facts.tsx';
import { formatDateTime } from '../ui/format.ts';
import { fieldText, Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';

const REFRESH_MS = 2000;

export function Export({ act }: { act: number }): ReactNode {
  const [refreshes, setRefreshes] = useState(0);
  const [editing, setEditing] = useState(false);
  const { value: status } = useFetched(client.telemetry.status, `${act} ${refreshes}`);
  const on = Boolean(status?.endpoint);
  useEffect(() => {
    const timer = on ? setInterval(() => setRefreshes((count) => count + 1), REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  }, [on]);

  return (
    <Section
      title="Team export"
      about="Sends exchanges and verdicts to an OpenTelemetry collector."
      action={
        <div className="row">
          {on && <ActionButton action={() => client.telemetry.change({ endpoint: null })}>Turn off</ActionButton>}
          <button className="button" onClick={() => setEditing(true)}>
            {on ? 'Change the export…' : 'Set up the export…'}
          </button>
        </div>
      }
    >
      <div className="card">
        {status && on ? <State status={status} /> : <p className="muted">{status ? 'Off. Nothing is sent.' : '…'}</p>}
        <Problem>{status?.problem}</Problem>
      </div>
      {editing && status && <ExportDialog status={status} onClose={() => setEditing(false)} />}
    </Section>
  );
}

function State({ status }: { status: TelemetryStatus }): ReactNode {
  const { endpoint, content, headerNames, instance, sent, queued, dropped, lastSuccess } = status;
  return (
    <Facts
      facts={[
        ['Collector', <code key="url">{endpoint}</code>],
        ['Content', content ? 'Headlines, reasons and folder names are sent' : 'None is sent'],
        ['Headers', headerNames.join(', ') || null],
        ['Instance', <code key="id">{instance}</code>],
        [
          'Sent',
          `${plural(sent, 'exchange')} · ${queued.toLocaleString()} waiting · ${dropped.toLocaleString()} dropped`,
        ],
        ['Last success', lastSuccess === null ? 'None yet' : formatDateTime(lastSuccess)],
      ]}
    />
  );
}

function ExportDialog({ status, onClose }: { status: TelemetryStatus; onClose: () => void }): ReactNode {
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);
  const hasHeaders = status.headerNames.length > 0;

  async function save(form: FormData): Promise<void> {
    const headers = fieldText(form, 'headers').trim() || (form.has('dropHeaders') ? '' : undefined);
    await client.telemetry.change({ endpoint: fieldText(form, 'endpoint'), content: form.has('content'), headers });
    onClose();
  }

  return (
    <Modal title="Team export" submit="Save" busy={busy} onSubmit={(form) => run(() => save(form))} onClose={onClose}>
      <p className="muted">
        The collector learns this machine’s name, and each exchange’s agent, session, model, tokens and verdicts.
      </p>
      <label className="field">
        Collector URL (OTLP over HTTP)
        <input
          name="endpoint"
          required
          spellCheck={false}
          defaultValue={status.endpoint ?? ''}
          placeholder="https://otel.example.com:4318"
        />
      </label>
      <label className="field">
        Headers, one a line, kept as secrets
        <textarea
          name="headers"
          className="mono"
          rows={2}
          spellCheck={false}
          placeholder={hasHeaders ? 'Left empty, they stay, unless the host changes' : 'Authorization=Bearer …'}
        />
      </label>
      {hasHeaders && (
        <label className="row">
          <input type="checkbox" name="dropHeaders" />
          Remove the headers that are set ({status.headerNames.join(', ')})
        </label>
      )}
      <label className="row">
        <input type="checkbox" name="content" defaultChecked={status.content} />
        Also send headlines, reasons and folder names, which can quote secrets
      </label>
      <Problem>{problem}</Problem>
    </Modal>
  );
}
