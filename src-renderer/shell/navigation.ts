import { create } from 'zustand';
import { firstLink, takeLink } from '../service/token.ts';

export const PAGES = ['Traffic', 'Plugins', 'Policy'] as const;
export type Page = (typeof PAGES)[number];

interface Navigation {
  page: Page;
  /** The id of the exchange whose detail is open. */
  selected: string | null;
}

export const useNavigation = create<Navigation>(() => ({ page: 'Traffic', selected: firstLink.exchange }));

export function goTo(page: Page): void {
  useNavigation.setState({ page });
}

export function select(exchange: string | null): void {
  useNavigation.setState({ page: 'Traffic', selected: exchange });
}

// A link followed in an open page, as a notification's is, changes only the fragment and loads nothing by itself.
addEventListener('hashchange', () => {
  const { exchange, newToken } = takeLink();
  if (exchange !== null) select(exchange);
  if (!newToken) return;
  if (exchange !== null) history.replaceState(null, '', `#${new URLSearchParams({ exchange }).toString()}`);
  location.reload();
});
