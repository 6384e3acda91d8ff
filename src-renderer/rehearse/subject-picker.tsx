import { useId, useState, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { PluginList } from '../../src-main/contract/api.ts';
import type { Manifest } from '../../src-main/contract/manifest.ts';
import type { Settings } from '../../src-main/contract/policy.ts';
import type { Subject } from '../../src-main/contract/rehearsal.ts';
import { asSettings, SettingsForm } from '../plugins/settings/settings-form.tsx';
import { useAction } from '../service/use-action.ts';
import { Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';

interface Props {
  name: string;
  plugins: PluginList;
  subject: Subject;
  onChange: (subject: Subject) => void;
  children: ReactNode;
}

/** One side of a backtest: a plugin, as the policy has it or with other guardrails and settings. */
export function SubjectPicker({ name, plugins: { pinned, bundled }, subject, onChange, children }: Props): ReactNode {
  const [adjusting, setAdjusting] = useState(false);
  const id = useId();
  const plugin = subject.plugin ?? (pinned.length === 1 ? pinned[0]?.alias : undefined);
  const unpinned = bundled.filter((manifest) => !pinned.some(({ alias }) => alias === manifest.name));
  const pin = pinned.find(({ alias }) => alias === plugin);
  const manifest = pin?.manifest ?? unpinned.find((each) => each.name === plugin);
  const changes = [
    subject.guardrails && plural(subject.guardrails.length, 'guardrail'),
    subject.settings && 'other settings',
  ].filter(Boolean);

  return (
    <div className="row" role="group" aria-label={`Side ${name}`}>
      <label htmlFor={id}>{name}</label>
      <select id={id} value={plugin ?? ''} onChange={({ target }) => onChange({ plugin: target.value || undefined })}>
        {pinned.length !== 1 && (
          <option value="">{pinned.length > 0 ? 'All pinned plugins' : 'Choose a plugin'}</option>
        )}
        {pinned.map(({ alias }) => (
          <option key={alias}>{alias}</option>
        ))}
        <optgroup label="Bundled, not pinned">
          {unpinned.map((each) => (
            <option key={each.name}>{each.name}</option>
          ))}
        </optgroup>
      </select>
      {manifest && (
        <button className="button" onClick={() => setAdjusting(true)}>
          Adjust…
        </button>
      )}
      <span className="grow muted clip">
        {changes.length > 0
          ? `With ${changes.join(' and ')}. `
          : manifest && !pin
            ? 'With its defaults'
            : pinned.length > 0 && 'As the policy has it'}
        {changes.length > 0 && (
          <button className="link" onClick={() => onChange({ plugin })}>
            Reset
          </button>
        )}
      </span>
      {children}
      {adjusting && manifest && (
        <Adjust
          manifest={manifest}
          pinned={pin?.settings ?? {}}
          subject={{ ...subject, plugin }}
          onChange={onChange}
          onClose={() => setAdjusting(false)}
        />
      )}
    </div>
  );
}

interface AdjustProps extends Pick<Props, 'subject' | 'onChange'> {
  manifest: Manifest;
  pinned: Settings;
  onClose: () => void;
}

function Adjust({ manifest, pinned, subject, onChange, onClose }: AdjustProps): ReactNode {
  const [settings, setSettings] = useState<unknown>(subject.settings);
  const [guardrails, setGuardrails] = useState(subject.guardrails);
  const [problem, setProblem] = useState<string | null>(null);
  const { run } = useAction(setProblem);
  const defaults = manifest.guardrails.filter((each) => each.default).map(({ id }) => id);

  async function use(): Promise<void> {
    onChange({ ...subject, guardrails, settings: settings === undefined ? undefined : asSettings(settings) });
    onClose();
  }

  return (
    <Modal title={`Adjust ${subject.plugin}`} submit="Use these" onSubmit={() => run(use)} onClose={onClose}>
      <p className="muted">For this backtest only. The policy stays as it is.</p>
      {manifest.guardrails.length > 0 && (
        <div className="stack" role="group" aria-label="Guardrails">
          <h3>Guardrails</h3>
          <label className="row">
            <input
              type="checkbox"
              checked={!guardrails}
              onChange={() => setGuardrails(guardrails ? undefined : defaults)}
            />
            Each agent’s own
          </label>
          {guardrails &&
            manifest.guardrails.map(({ id, title }) => (
              <label key={id} className="row subordinate">
                <input
                  type="checkbox"
                  checked={guardrails.includes(id)}
                  onChange={({ target }) =>
                    setGuardrails(target.checked ? [...guardrails, id] : guardrails.filter((each) => each !== id))
                  }
                />
                {title}
              </label>
            ))}
        </div>
      )}
      {manifest.settings && <SettingsForm manifest={manifest} value={settings ?? pinned} onChange={setSettings} />}
      <Problem>{problem}</Problem>
    </Modal>
  );
}
