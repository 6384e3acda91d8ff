import { useId, type ReactNode } from 'react';

interface Props {
  title: string;
  /** The label of the main button. */
  submit: string;
  busy?: boolean;
  onSubmit: (form: FormData) => void;
  onClose: () => void;
  children: ReactNode;
}

/** A form in the browser's own modal dialog, which traps the focus and closes on Escape. Open while mounted. */
export function Modal({ title, submit, busy = false, onSubmit, onClose, children }: Props): ReactNode {
  const titleId = useId();
  return (
    <dialog className="modal" aria-labelledby={titleId} ref={openModally} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(new FormData(event.currentTarget));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <footer className="row">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          <button className="button primary" disabled={busy}>
            {submit}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

export function fieldText(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value : '';
}

function openModally(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}
