import { create } from 'zustand';

export const PAGES = ['Traffic', 'Plugins', 'Policy'] as const;
export type Page = (typeof PAGES)[number];

interface Navigation {
  page: Page;
  /** The id of the exchange whose detail is open. */
  selected: string | null;
}

export const useNavigation = create<Navigation>(() => ({ page: 'Traffic', selected: null }));

export function goTo(page: Page): void {
  useNavigation.setState({ page });
}

export function select(exchange: string | null): void {
  useNavigation.setState({ page: 'Traffic', selected: exchange });
}
