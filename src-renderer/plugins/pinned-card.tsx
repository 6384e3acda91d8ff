import { Check, CircleX, Ellipsis, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PinnedPlugin, PluginHealth } from '../../src-main/contract/api.ts';
import type { Mode, Stage } from '../../src-main/contract/exchange.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { Badge, type BadgeStyle } from '../ui/badge.tsx';
import { Facts } from '../ui/facts.tsx';
import { Fold } from '../ui/fold.tsx';
import { counted, shortDigest } from '../ui/format.ts';
import { LongText } from '../ui/long-text.tsx';
import { Problem } from '../ui/problem.tsx';
import { Segmented } from '../ui/segmented.tsx';
import type { PinDraft } from './pin-dialog.tsx';

const HEALTH_STYLES: Record<PluginHealth['state'], BadgeStyle> = {
  starting: { icon: Ellipsis, tone: 'quiet' },
  running: { icon: Check, tone: 'good' },
  failed: { icon: CircleX, tone: 'danger', look: 'dashed' },
};

const STAGE_MEANINGS: Record<Stage, string> = {
  'model.request': 'What the agent sends to the model',
  'model.response': 'What the model answers, tool calls included',
  'spawn.handoff': 'What an agent is handed when it starts',
  'bridge.ingress': 'Commits coming in',
};

const MODES = [
  { value: 'observe', label: 'Observing' },
  { value: 'enforce', label: 'Armed', tone: 'good' },
] as const;

interface Props {
  plugin: PinnedPlugin;
  onDraft: (draft: PinDraft) => void;
}

export function PinnedCard({ plugin, onDraft }: Props): ReactNode {
  const { alias, manifest, health, source, digest, armed } = plugin;
  const repin = async (): Promise<void> => onDraft({ preview: await client.previewPin(source), alias });
  const setMode = (stage: Stage, mode: Mode): Promise<unknown> =>
    (mode === 'enforce' ? client.arm : client.disarm)({ plugin: alias, stages: [stage] });

  return (
    <article className="card" aria-label={alias}>
      <div className="stack">
        <header className="row">
          <h3>{alias}</h3>
          <span className="muted">
            {alias === manifest.name ? manifest.version : `${manifest.name} ${manifest.version}`}
          </span>
          <Badge {...HEALTH_STYLES[health.state]}>{health.state}</Badge>
          <span className="muted grow">{health.restarts > 0 && counted(health.restarts, 'restart')}</span>
          <ActionButton action={repin}>Re-pin…</ActionButton>
          <ActionButton action={() => client.unpin(alias)}>Unpin</ActionButton>
        </header>
        <Problem>{health.problem}</Problem>
        {plugin.sourceChanged && (
          <p className="callout row" data-tone="warning">
            <RefreshCw /> Its source has changed. The pinned copy is what runs, until you re-pin.
          </p>
        )}
      </div>
      {manifest.stages.map((stage) => (
        <div key={stage} className="row">
          <code>{stage}</code>
          <span className="muted grow">{STAGE_MEANINGS[stage]}</span>
          <Segmented<Mode>
            label={`Mode at ${stage}`}
            options={MODES}
            value={armed.includes(stage) ? 'enforce' : 'observe'}
            onChoose={(mode) => setMode(stage, mode)}
          />
        </div>
      ))}
      <div className="stack">
        <Fold title="Pin" note={shortDigest(digest)}>
          <Facts
            facts={[
              ['Source', source],
              ['Digest', <code key="digest">{digest}</code>],
              ['Sees', manifest.content.lease === 'text' ? 'Text' : 'Digests only'],
              ['Guardrails', manifest.guardrails.map(({ title }) => title).join(', ') || null],
              ['Settings', <LongText key="settings" text={JSON.stringify(plugin.settings, null, 2)} />],
            ]}
          />
        </Fold>
        <Fold title="Standard error">
          <Stderr plugin={plugin} />
        </Fold>
      </div>
    </article>
  );
}

/** Fetched on opening, since writing to stderr raises no event. */
function Stderr({ plugin }: { plugin: PinnedPlugin }): ReactNode {
  const { value } = useFetched(client.plugins, plugin);
  const { stderr } = (value?.pinned.find(({ alias }) => alias === plugin.alias) ?? plugin).health;
  return stderr === '' ? <p className="muted">It has written nothing.</p> : <LongText text={stderr} />;
}
