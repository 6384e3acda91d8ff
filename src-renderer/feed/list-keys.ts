import { isFlagged } from '../../src-main/contract/sessions.ts';
import { chooseSession, select, useNavigation } from '../shell/navigation.ts';
import { setUnfolded } from './feed-store.ts';
import type { Line } from './lines.ts';
import { useShortcuts } from './shortcuts.ts';

const PAGE_ROWS = 20;

/** `reveal` brings a line into view. */
export function useListKeys(lines: readonly Line[], reveal: (index: number) => void): void {
  const at = (): number => lines.findIndex(({ exchange }) => exchange.id === useNavigation.getState().selected);
  const withCurrent = (act: (exchange: Line['exchange']) => void) => (): void => {
    const line = lines[at()];
    if (line) act(line.exchange);
  };
  const go = (index: number): void => {
    const line = lines[index];
    if (!line) return;
    select(line.exchange.id);
    reveal(index);
  };
  const step = (rows: number) => (): void => go(Math.min(Math.max(at() + rows, 0), lines.length - 1));
  const flagged = ({ exchange }: Line): boolean => isFlagged(exchange.standing);

  useShortcuts({
    next: step(1),
    previous: step(-1),
    pageDown: step(PAGE_ROWS),
    pageUp: step(-PAGE_ROWS),
    first: step(-Infinity),
    last: step(Infinity),
    nextFlagged: () => {
      const from = at();
      go(lines.findIndex((line, index) => index > from && flagged(line)));
    },
    previousFlagged: () => go(lines.slice(0, Math.max(at(), 0)).findLastIndex(flagged)),
    unfold: withCurrent(({ id }) => setUnfolded(id, true)),
    fold: withCurrent(({ id }) => setUnfolded(id, false)),
    rowSession: withCurrent(({ session, agent }) => chooseSession({ id: session, agent })),
  });
}
