import { chmod } from 'node:fs';
import { join } from 'node:path';
import { app, session, type DownloadItem, type Session, type WebPreferences } from 'electron';
import { DOWNLOAD_PATH } from '../contract/export.ts';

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
  confined.on('will-download', (event, item) => {
    if (item.getURL().startsWith(origin + DOWNLOAD_PATH)) saveExport(item);
    else event.preventDefault();
  });
  return confined;
}

/** The user picks the place in a native dialog, which asks before it replaces a file. */
function saveExport(item: DownloadItem): void {
  item.setSaveDialogOptions({
    title: 'Save the export',
    defaultPath: join(app.getPath('downloads'), item.getFilename()),
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
  // Chromium makes the file readable by all. Until the dialog is answered, and after a cancel, there is none.
  const makePrivate = (): void => chmod(item.getSavePath(), 0o600, () => {});
  item.on('updated', makePrivate).once('done', makePrivate);
}
