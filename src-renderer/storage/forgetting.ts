import { create } from 'zustand';
import type { ForgetTarget } from '../../src-main/contract/erasing.ts';
import { GatehouseError } from '../../src-main/contract/errors.ts';
import { startFeed } from '../feed/feed-sync.ts';
import { dropBacktestResult } from '../rehearse/backtest-store.ts';
import { isChosen } from '../sessions/names.ts';
import { MOST_SESSIONS, useSessions } from '../sessions/sessions-store.ts';
import { client } from '../service/client.ts';
import { useConnection } from '../service/connection.ts';
import { useNavigation } from '../shell/navigation.ts';
import { cancelTrace } from '../trace/trace-store.ts';

/** What the dialog is open for. It lives above the pages, which an erasure builds anew. */
export const useForgetting = create<{ target: ForgetTarget | null }>(() => ({ target: null }));

export function offerToForget(target: ForgetTarget | null): void {
  useForgetting.setState({ target });
}

// Whoever erased it, from here, a terminal or by retention, the window keeps none of it.
useConnection.subscribe(({ status }, { status: before }) => {
  if (!status || !before || status.erasures === before.erasures) return;
  useSessions.setState({ sessions: [], stuck: [] });
  dropBacktestResult();
  cancelTrace();
  startFeed();
  leaveWhatIsGone().catch(() => {});
});

async function leaveWhatIsGone(): Promise<void> {
  const { selected, session } = useNavigation.getState();
  if (session && !(await client.sessions(MOST_SESSIONS)).some((each) => isChosen(each, session)))
    useNavigation.setState({ session: null, view: 'Traffic' });
  if (selected === null) return;
  await client.insight.view(selected).catch((error: unknown) => {
    if (error instanceof GatehouseError && error.code === 'not_found') useNavigation.setState({ selected: null });
  });
}
