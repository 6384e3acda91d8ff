import { Check, CircleX, Ellipsis, RefreshCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { PinnedPlugin, PluginHealth } from '../../src-main/contract/api.ts';
import type { CallTiming, PluginVitals } from '../../src-main/contract/setup.ts';
import { client } from '../service/client.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Badge, type BadgeStyle } from '../ui/badge.tsx';
import { Facts } from '../ui/facts.tsx';
import { Fold } from '../ui/fold.tsx';
import { formatDuration, shortDigest } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { leaseOf, type PinDraft } from './pin-dialog.tsx';
import { SettingsDialog } from './settings-dialog.tsx';

const HEALTH_STYLES: Record<PluginHealth['state'], BadgeStyle> = {
  starting: { icon: Ellipsis, tone: 'quiet' },
  running: { icon: Check, tone: 'good' },
  failed: { icon: CircleX, tone: 'danger', look: 'dashed' },
};

interface Props {
  plugin: PinnedPlugin;
  vitals: PluginVitals | undefined;
  onDraft: (draft: PinDraft) => void;
}

export function PinnedCard({ plugin, vitals, onDraft }: Props): ReactNode {
  const { alias, manifest, source, digest } = plugin;
  const { state, problem, restarts, stderr } = vitals ?? plugin.health;
  const [editing, setEditing] = useState(false);
  const repin = async (): Promise<void> => onDraft({ preview: await client.previewPin(source), alias });

  return (
    <article className="card" aria-label={alias}>
      <div className="stack plugin-summary">
        <header className="row">
          <h3>{alias}</h3>
          <span className="muted">
            {alias === manifest.name ? manifest.version : `${manifest.name} ${manifest.version}`}
          </span>
          <Badge {...HEALTH_STYLES[state]}>{state}</Badge>
          <span className="muted grow">{restarts > 0 && plural(restarts, 'restart')}</span>
          <button className="button" onClick={() => setEditing(true)}>
            Settings…
          </button>
          <ActionButton action={repin}>Re-pin…</ActionButton>
          <ActionButton action={() => client.unpin(alias)}>Unpin</ActionButton>
        </header>
        {manifest.description !== undefined && <p className="muted">{manifest.description}</p>}
        <Problem>{problem}</Problem>
        {plugin.sourceChanged && (
          <p className="callout row" data-tone="warning">
            <RefreshCw /> Its source has changed. The pinned copy is what runs, until you re-pin.
          </p>
        )}
      </div>
      <div className="stack plugin-details">
        <Timing timing={vitals?.timing ?? null} />
        <Fold title="Pin" note={shortDigest(digest)}>
          <Facts
            facts={[
              ['Source', source],
              ['Digest', <code key="digest">{digest}</code>],
              ['Lease', leaseOf(manifest)],
              ['Timeout', formatDuration(manifest.timeoutMs)],
            ]}
          />
        </Fold>
        <Fold
          title="Standard error"
          note={stderr === '' ? 'empty' : plural(stderr.trimEnd().split('\n').length, 'line')}
        >
          {stderr === '' ? (
            <p className="muted">It has written nothing.</p>
          ) : (
            <div className="stderr" role="log" aria-label={`Standard error of ${alias}`} tabIndex={0}>
              <pre>{stderr}</pre>
            </div>
          )}
        </Fold>
      </div>
      {editing && <SettingsDialog pin={plugin} onClose={() => setEditing(false)} />}
    </article>
  );
}

function Timing({ timing }: { timing: CallTiming | null }): ReactNode {
  if (timing === null) return <p className="plugin-timing muted">Not called since it started</p>;
  const time = (ms: number): string => (ms < 9.95 ? `${ms.toFixed(1)} ms` : formatDuration(ms));
  return (
    <p className="plugin-timing muted">
      Median <strong>{time(timing.medianMs)}</strong>, worst <strong>{time(timing.worstMs)}</strong>, over the last{' '}
      {plural(timing.calls, 'call')}
    </p>
  );
}
