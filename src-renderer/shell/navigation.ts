import { create } from 'zustand';
import { firstLink, takeLink } from '../service/token.ts';

export const PAGES = ['Traffic', 'Figures', 'Trace', 'Plugins', 'Rehearse', 'Policy', 'Storage'] as const;
export type Page = (typeof PAGES)[number];

export const SESSION_VIEWS = ['Traffic', 'Tokens'] as const;
export type SessionView = (typeof SESSION_VIEWS)[number];

/** A session, or with no `id` what its agent sent outside any. */
export interface SessionChoice {
  id: string | null;
  agent: string;
  subagent?: string | undefined;
}

interface Navigation {
  page: Page;
  /** The id of the exchange whose detail is open. */
  selected: string | null;
  /** What the feed is narrowed to. */
  session: SessionChoice | null;
  view: SessionView;
}

export const useNavigation = create<Navigation>(() => ({
  page: 'Traffic',
  selected: firstLink.exchange,
  session: null,
  view: 'Traffic',
}));

export function goTo(page: Page): void {
  useNavigation.setState({ page });
}

export function select(exchange: string | null): void {
  useNavigation.setState({ page: 'Traffic', selected: exchange });
}

export function chooseSession(choice: SessionChoice | null): void {
  const session = choice && { id: choice.id, agent: choice.agent, subagent: choice.subagent };
  // Going from session to session keeps the view, so that their tokens can be compared.
  const keepsView = session !== null && session.id !== null && session.subagent === undefined;
  useNavigation.setState(({ view }) => ({ page: 'Traffic', session, view: keepsView ? view : 'Traffic' }));
}

export function showView(view: SessionView): void {
  useNavigation.setState({ view });
}

// A link followed in an open page, as a notification's is, changes only the fragment and loads nothing by itself.
addEventListener('hashchange', () => {
  const { exchange, newToken } = takeLink();
  if (exchange !== null) select(exchange);
  if (!newToken) return;
  if (exchange !== null) history.replaceState(null, '', `#${new URLSearchParams({ exchange }).toString()}`);
  location.reload();
});
