import { Keyboard, X } from 'lucide-react';
import { useId, useRef, type ReactNode } from 'react';
import { SHORTCUTS, useShortcuts } from './shortcuts.ts';
import './shortcut-list.css';

const KEY_LABELS: Partial<Record<string, string>> = {
  ArrowDown: '↓',
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowRight: '→',
  PageDown: 'Page Down',
  PageUp: 'Page Up',
  Escape: 'Esc',
  'Mod+f': navigator.userAgent.includes('Mac') ? '⌘F' : 'Ctrl+F',
};
const GROUPS = Map.groupBy(Object.values(SHORTCUTS), ({ group }) => group);

export function ShortcutList(): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  const open = (): void => dialog.current?.showModal();
  useShortcuts({ help: open });
  return (
    <>
      <button className="feed-help row" onClick={open}>
        <Keyboard /> Shortcuts <kbd aria-hidden>?</kbd>
      </button>
      <dialog ref={dialog} className="modal shortcuts" aria-labelledby={title} closedby="any">
        <header className="row">
          <h2 id={title} className="grow">
            Keyboard shortcuts
          </h2>
          <button className="icon-button" aria-label="Close" onClick={() => dialog.current?.close()}>
            <X />
          </button>
        </header>
        {[...GROUPS].map(([group, shortcuts]) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {shortcuts.map(({ keys, does }) => (
                <div key={does} className="row">
                  <dt className="grow">{does}</dt>
                  <dd className="row">
                    {keys.map((key) => (
                      <kbd key={key}>{KEY_LABELS[key] ?? key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </dialog>
    </>
  );
}
