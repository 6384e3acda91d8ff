import type { ReactNode } from 'react';
import { usePassphraseQuestion } from '../service/passphrase.ts';
import { fieldText, Modal } from '../ui/modal.tsx';

export function PassphraseDialog(): ReactNode {
  const { question } = usePassphraseQuestion();
  if (question === null) return null;
  return (
    <Modal
      narrow
      title="Enter your passphrase"
      submit="Continue"
      onSubmit={(form) => question.answer(fieldText(form, 'passphrase'))}
      onClose={() => question.answer(undefined)}
    >
      <p>{question.why}</p>
      <label className="field">
        Passphrase
        <input name="passphrase" type="password" autoComplete="off" required />
      </label>
    </Modal>
  );
}
