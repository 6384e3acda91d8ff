import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';
import { ActionButton } from '../ui/action-button.tsx';
import { useReturnsToWindow } from '../ui/use-returns.ts';

/** The app opens the demo in a window, and ends it with that. A browser needs a tab, and a way to end it. */
export function DemoOffer({ inBrowser }: { inBrowser: boolean }): ReactNode {
  const [changes, setChanges] = useState(0);
  const { value: demo } = useFetched(client.demo, changes + useReturnsToWindow());
  const { busy, run } = useAction();

  async function start(): Promise<void> {
    const { url } = await client.startDemo();
    if (inBrowser && url !== null) open(url, '_blank', 'noopener');
    setChanges((before) => before + 1);
  }

  async function end(): Promise<void> {
    await client.endDemo();
    setChanges((before) => before + 1);
  }

  return (
    <div className="welcome-demo">
      <div className="row">
        {demo?.url && <ActionButton action={end}>End the demo</ActionButton>}
        <button className="button primary" disabled={busy} onClick={() => run(start)}>
          <Play /> {demo?.url ? 'Show the demo' : 'Watch a demo'}
        </button>
      </div>
      <small className="muted">No key needed</small>
    </div>
  );
}
