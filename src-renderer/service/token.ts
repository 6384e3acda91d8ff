const STORAGE_KEY = 'token';

function tokenInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('token');
}

/** Moves the token out of the address bar and the history, to where only this tab's reloads find it. */
export function takeToken(): string {
  // Pasting a new link over an open tab changes only the fragment, which loads nothing by itself.
  addEventListener('hashchange', () => {
    if (tokenInAddress() !== null) location.reload();
  });
  const given = tokenInAddress();
  if (given !== null) {
    sessionStorage.setItem(STORAGE_KEY, given);
    history.replaceState(null, '', location.pathname);
  }
  const token = sessionStorage.getItem(STORAGE_KEY) ?? '';
  // What cannot go in a header would fail like a lost connection, not like the wrong token that it is.
  return /^[!-~]+$/.test(token) ? token : '';
}
