const STORAGE_KEY = 'token';

/** Moves what a link carries out of the address bar and the history. The token goes where only this tab finds it. */
export function takeLink(): { exchange: string | null; newToken: boolean } {
  const link = new URLSearchParams(location.hash.slice(1));
  const token = link.get('token');
  const newToken = token !== null && token !== sessionStorage.getItem(STORAGE_KEY);
  if (token !== null) sessionStorage.setItem(STORAGE_KEY, token);
  const exchange = link.get('exchange') || null;
  history.replaceState(null, '', location.pathname);
  return { exchange, newToken };
}

/** The link that loaded this page. */
export const firstLink = takeLink();

export function storedToken(): string {
  const token = sessionStorage.getItem(STORAGE_KEY) ?? '';
  // What cannot go in a header would fail like a lost connection, not like the wrong token that it is.
  return /^[!-~]+$/.test(token) ? token : '';
}
