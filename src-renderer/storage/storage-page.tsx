import { useEffect, useState, type ReactNode } from 'react';
import { byteSize, plural } from '../../src-main/contract/amounts.ts';
import type { Status } from '../../src-main/contract/api.ts';
import type { Retention, Storage, TombstoneSummary } from '../../src-main/contract/erasing.ts';
import type { RetentionKey } from '../../src-main/contract/retention.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { formatDateTime } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { Section } from '../ui/section.tsx';
import { LIMITS, RetentionDialog } from './retention-dialog.tsx';
import './storage.css';

const WHILE_ERASING_MS = 1000;

export function StoragePage({ status }: { status: Status }): ReactNode {
  const [looks, setLooks] = useState(0);
  const { value: storage, problem } = useFetched(client.erasing.storage, `${status.act} ${looks}`);
  // The files shrink for a while after the record has let go.
  useEffect(() => {
    if (!storage?.unfinished) return undefined;
    const timer = setTimeout(() => setLooks((count) => count + 1), WHILE_ERASING_MS);
    return () => clearTimeout(timer);
  }, [storage]);

  return (
    <div className="page stack">
      <Problem>{problem ?? storage?.problem}</Problem>
      {storage && (
        <>
          <DiskUse storage={storage} home={status.home} />
          <Limits retention={storage.retention} />
          <Tombstones tombstones={storage.tombstones} />
        </>
      )}
    </div>
  );
}

function DiskUse({ storage, home }: { storage: Storage; home: string }): ReactNode {
  const { bytes, exchanges, oldest, unfinished } = storage;
  const total = bytes.record + bytes.search + bytes.other;
  const since = oldest === null ? '' : ` since ${formatDateTime(oldest)}`;
  const parts = [
    ['Record', plural(exchanges, 'exchange') + since, bytes.record],
    ['Search index', 'Follows from the record', bytes.search],
    ['Plugins and policy', 'Pins, acts, keys and what plugins keep', bytes.other],
  ] as const;
  return (
    <Section
      title="Disk use"
      about={
        <>
          {byteSize(total)} in <code>{home}</code>
        </>
      }
      action={unfinished && <span role="status">Erasing…</span>}
    >
      <ul className="card storage-rows disk-use">
        {parts.map(([name, detail, size]) => (
          <li key={name}>
            <span>{name}</span>
            <span className="muted clip">{detail}</span>
            <span className="disk-share" aria-hidden>
              <span style={{ width: `${(100 * size) / total}%` }} />
            </span>
            <span>{byteSize(size)}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Limits({ retention: { days, bytes } }: { retention: Retention }): ReactNode {
  const [edited, setEdited] = useState<RetentionKey | null>(null);
  const current = {
    retentionDays: days === null ? null : `${days} ${days === 1 ? 'day' : 'days'}`,
    retentionSize: bytes === null ? null : byteSize(bytes),
  };
  return (
    <Section
      title="Retention"
      about="With no limit, everything is kept. A session that was active in the last hour always is."
    >
      <div className="card">
        {(['retentionDays', 'retentionSize'] as const).map((limit) => (
          <div key={limit} className="row retention-limit">
            <div className="grow">
              <p>{LIMITS[limit].title}</p>
              <p className="muted">{LIMITS[limit].about}</p>
            </div>
            {current[limit] === null ? <span className="muted">No limit</span> : <strong>{current[limit]}</strong>}
            <button
              className="button"
              aria-label={`Change the ${LIMITS[limit].title.toLowerCase()}`}
              onClick={() => setEdited(limit)}
            >
              Change…
            </button>
          </div>
        ))}
      </div>
      {edited && <RetentionDialog limit={edited} current={current[edited]} onClose={() => setEdited(null)} />}
    </Section>
  );
}

function Tombstones({ tombstones }: { tombstones: TombstoneSummary[] }): ReactNode {
  const about =
    tombstones.length === 0
      ? 'Nothing so far. To forget a session or one item, open it in Traffic and press the eraser.'
      : 'Each erasure leaves a signed tombstone in the record, with none of the content.';
  return (
    <Section title="Erased" about={about}>
      {tombstones.length > 0 && (
        <ol className="card storage-rows tombstones">
          {tombstones.map(({ seq, at, why, what, exchanges }) => (
            <li key={seq}>
              <time className="muted" dateTime={at}>
                {formatDateTime(at)}
              </time>
              <span className="clip" title={what}>
                {why === 'user' ? 'Forgot' : 'Retention took'} {what}
              </span>
              <span className="muted">{plural(exchanges, 'exchange')}</span>
            </li>
          ))}
        </ol>
      )}
    </Section>
  );
}
