import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';

/** Offers to put `gatehouse` on the PATH, and says what came of it. */
export function CommandOffer(): ReactNode {
  const [installs, setInstalls] = useState(0);
  const { value: command } = useFetched(client.command, installs);
  const { busy, run } = useAction();
  if (!command) return null;
  const { state, path, folderToAdd } = command;

  async function install(): Promise<void> {
    await client.installCommand();
    setInstalls(installs + 1);
  }

  return (
    <p className="welcome-command muted" role="status">
      {state === 'missing' && (
        <>
          <button className="link" disabled={busy} onClick={() => run(install)}>
            Put gatehouse on the PATH
          </button>{' '}
          as <code>{path}</code>. It needs no admin rights.
        </>
      )}
      {state === 'taken' && (
        <>
          <code>{path}</code> is another program, so Gatehouse leaves that name alone.
        </>
      )}
      {state === 'installed' && (
        <>
          <Check /> The command is at <code>{path}</code>.{' '}
          {folderToAdd !== null && 'If a new terminal does not find it, add that folder to your PATH.'}
        </>
      )}
    </p>
  );
}
