import { useEffect, useEffectEvent } from 'react';

/** Every key of the Traffic page. The list that `?` opens is made from this. */
export const SHORTCUTS = {
  next: { group: 'Rows', keys: ['j', 'ArrowDown'], does: 'Next row' },
  previous: { group: 'Rows', keys: ['k', 'ArrowUp'], does: 'Previous row' },
  pageDown: { group: 'Rows', keys: ['PageDown'], does: '20 rows down' },
  pageUp: { group: 'Rows', keys: ['PageUp'], does: '20 rows up' },
  first: { group: 'Rows', keys: ['g', 'Home'], does: 'Newest loaded row' },
  last: { group: 'Rows', keys: ['G', 'End'], does: 'Oldest loaded row' },
  nextFlagged: { group: 'Rows', keys: ['n'], does: 'Next that is blocked, would block or is unjudged' },
  previousFlagged: { group: 'Rows', keys: ['N'], does: 'Previous such row' },
  unfold: { group: 'Rows', keys: ['l', 'ArrowRight'], does: 'Show the turn’s side calls' },
  fold: { group: 'Rows', keys: ['h', 'ArrowLeft'], does: 'Fold them again' },
  enter: { group: 'Rows', keys: ['Enter'], does: 'Go into the open exchange' },
  close: { group: 'Rows', keys: ['Escape'], does: 'Close the exchange' },
  filter: { group: 'Feed', keys: ['/', 'Mod+f'], does: 'Filter and search' },
  pause: { group: 'Feed', keys: ['p'], does: 'Pause, or follow again' },
  help: { group: 'Feed', keys: ['?'], does: 'This list' },
  nextSession: { group: 'Sessions', keys: [']'], does: 'Next session' },
  previousSession: { group: 'Sessions', keys: ['['], does: 'Previous session' },
  rowSession: { group: 'Sessions', keys: ['s'], does: 'The selected row’s session' },
  allTraffic: { group: 'Sessions', keys: ['a'], does: 'All traffic' },
  tokens: { group: 'Sessions', keys: ['t'], does: 'The session’s tokens, or its traffic' },
} satisfies Record<string, { group: string; keys: string[]; does: string }>;

type Actions = Partial<Record<keyof typeof SHORTCUTS, () => void>>;

/** Makes these shortcuts work wherever the focus is, for as long as the component is mounted. */
export function useShortcuts(actions: Actions): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.altKey || !(event.target instanceof Element)) return;
    const key = event.ctrlKey || event.metaKey ? `Mod+${event.key}` : event.key;
    const [name] = Object.entries(SHORTCUTS).find(([, { keys }]) => keys.includes(key)) ?? [];
    const action = actions[name as keyof Actions];
    if (!action || belongsTo(event.target, key)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
}

/** Dialogs and fields keep their keys. Arrows and Enter keep their usual job everywhere but in the list. */
function belongsTo(focused: Element, key: string): boolean {
  if (document.querySelector('dialog[open]')) return true;
  if (key.startsWith('Mod+')) return false;
  if (focused.closest('input, textarea, select')) return true;
  return key.length > 1 && key !== 'Escape' && !focused.matches('body, .feed-list');
}
