import { useState, type ReactNode } from 'react';
import type { RetentionKey } from '../../src-main/contract/retention.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { fieldText, Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';

export const LIMITS = {
  retentionDays: {
    title: 'Limit by age',
    about: 'Erases a session this long after its last exchange.',
    field: 'Days to keep',
    example: '90',
  },
  retentionSize: {
    title: 'Limit by size',
    about: 'Erases the oldest sessions while the record and its index are larger.',
    field: 'Largest size',
    example: '2 GB',
  },
} as const;

interface Props {
  limit: RetentionKey;
  /** The limit as it stands, in words that can be typed back in. */
  current: string | null;
  onClose: () => void;
}

export function RetentionDialog({ limit, current, onClose }: Props): ReactNode {
  const { title, about, field, example } = LIMITS[limit];
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);

  async function save(form: FormData): Promise<void> {
    const typed = fieldText(form, 'value').trim() || 'off';
    if (typed !== current) await client.setConfig(limit, typed);
    onClose();
  }

  return (
    <Modal narrow title={title} submit="Save" busy={busy} onSubmit={(form) => run(() => save(form))} onClose={onClose}>
      <p>{about} What is already past the limit is erased as soon as you save, for good.</p>
      <label className="field">
        {field}
        <input name="value" defaultValue={current ?? ''} placeholder={`Such as ${example}, or empty for no limit`} />
      </label>
      <Problem>{problem?.replace(limit, 'This')}</Problem>
    </Modal>
  );
}
