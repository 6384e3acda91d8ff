import { useState, type ReactNode } from 'react';
import { GatehouseError } from '../../src-main/contract/errors.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { fieldText, Modal } from '../ui/modal.tsx';
import { Problem } from '../ui/problem.tsx';

/** Sets, changes or removes the key's passphrase. The client asks for the current one when the service wants it. */
export function PassphraseButtons({ isSet }: { isSet: boolean }): ReactNode {
  const [choosing, setChoosing] = useState(false);
  return (
    <>
      <button className="button" onClick={() => setChoosing(true)}>
        {isSet ? 'Change passphrase…' : 'Set a passphrase…'}
      </button>
      {isSet && <ActionButton action={() => client.setPassphrase(null)}>Remove passphrase…</ActionButton>}
      {choosing && <NewPassphrase onClose={() => setChoosing(false)} />}
    </>
  );
}

function NewPassphrase({ onClose }: { onClose: () => void }): ReactNode {
  const [problem, setProblem] = useState<string | null>(null);
  const { busy, run } = useAction(setProblem);

  async function save(form: FormData): Promise<void> {
    const passphrase = fieldText(form, 'new');
    if (passphrase !== fieldText(form, 'again'))
      throw new GatehouseError('invalid', 'The two differ. Type them again.');
    await client.setPassphrase(passphrase);
    onClose();
  }

  return (
    <Modal
      narrow
      title="Choose a passphrase"
      submit="Save"
      busy={busy}
      onSubmit={(form) => run(() => save(form))}
      onClose={onClose}
    >
      <p className="muted">
        It encrypts the signing key, and is asked for at the first change after each start. It cannot be recovered.
      </p>
      <label className="field">
        New passphrase
        <input name="new" type="password" autoComplete="new-password" required />
      </label>
      <label className="field">
        The same again
        <input name="again" type="password" autoComplete="new-password" required />
      </label>
      <Problem>{problem}</Problem>
    </Modal>
  );
}
