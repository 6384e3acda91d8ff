import { useState, type ReactNode } from 'react';
import type { Pin } from '../../src-main/contract/policy.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';
import { asSettings, SettingsForm } from './settings/settings-form.tsx';

export function SettingsDialog({ pin, onClose }: { pin: Pin; onClose: () => void }): ReactNode {
  const [settings, setSettings] = useState<unknown>(pin.settings);
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);

  async function save(): Promise<void> {
    await client.setSettings(pin.alias, asSettings(settings));
    onClose();
  }

  return (
    <Modal title={`Configure ${pin.alias}`} submit="Save" busy={busy} onSubmit={() => run(save)} onClose={onClose}>
      <p className="muted">Saving signs an act, and restarts the plugin. What you leave empty is left to the plugin.</p>
      <SettingsForm manifest={pin.manifest} value={settings} onChange={setSettings} />
      <Problem>{problem}</Problem>
    </Modal>
  );
}
