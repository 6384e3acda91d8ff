import { app, session, type Session, type WebPreferences } from 'electron';

/** Recorded traffic is untrusted, so the window is treated like a remote page. No page can lead anywhere else. */
export function hardenEveryPage(): void {
  app.on('session-created', (created) => {
    // Otherwise Chromium downloads dictionaries, even with `spellcheck: false`.
    created.setSpellCheckerLanguages([]);
    created.setSpellCheckerEnabled(false);
  });
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-redirect', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => {
      const reloading = event.isMainFrame && event.url === contents.getURL();
      if (!reloading) event.preventDefault();
    });
  });
}

export function hardenedPreferences(control: string): WebPreferences {
  return {
    session: sessionConfinedTo(new URL(control).origin),
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webviewTag: false,
    spellcheck: false,
  };
}

function sessionConfinedTo(origin: string): Session {
  // Without `persist:` the session is in memory, so neither the token nor recorded text reaches a disk cache.
  const confined = session.fromPartition(`window ${origin}`);
  const isOurs = (url: string): boolean => URL.parse(url)?.origin === origin;
  const permits = (permission: string, url: string): boolean =>
    permission === 'clipboard-sanitized-write' && isOurs(url);

  confined.setPermissionCheckHandler((_contents, permission, from) => permits(permission, from));
  confined.setPermissionRequestHandler((_contents, permission, answer, { requestingUrl }) =>
    answer(permits(permission, requestingUrl)),
  );
  confined.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOurs(url) }));
  confined.on('will-download', (event) => event.preventDefault());
  return confined;
}
