import { useId, type ReactNode } from 'react';

interface Props {
  title: string;
  /** The label of the main button. */
  submit: string;
  busy?: boolean;
  /** For a short question, or a field or two. */
  narrow?: boolean;
  /** The main button does what cannot be undone. */
  destructive?: boolean;
  onSubmit: (form: FormData) => void;
  onClose: () => void;
  children: ReactNode;
}

/** A form in the browser's own modal dialog, which traps the focus and closes on Escape. Open while mounted. */
export function Modal(props: Props): ReactNode {
  const { title, submit, busy = false, narrow, destructive, onSubmit, onClose, children } = props;
  const titleId = useId();
  return (
    <dialog className="modal" data-narrow={narrow} aria-labelledby={titleId} ref={openModally} onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!busy) onSubmit(new FormData(event.currentTarget));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        <footer className="row">
          <button type="button" className="button" onClick={onClose}>
            Cancel
          </button>
          {/* Not `disabled`, which would drop the focus before a failure is shown. */}
          <button className="button primary" data-destructive={destructive} aria-disabled={busy}>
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
