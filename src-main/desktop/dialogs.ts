import { app, dialog, type BrowserWindow } from 'electron';
import { messageOf } from '../contract/errors.ts';
import type { ApprovalRequest } from '../policy/approver.ts';

// Every dialog here has a parent. On macOS one without blocks the main process, and with it the proxy.

const KEEP = 0;
const APPROVE = 1;
const MOST_LINES = 12;
const LONGEST_LINE = 240;

/** Enter, Escape and closing the dialog all keep enforcing. */
export async function askApproval(
  parent: BrowserWindow,
  { summary, loosenings, title, signal }: ApprovalRequest,
): Promise<boolean> {
  if (signal?.aborted) return false;
  const lines = loosenings.slice(0, MOST_LINES).map((loosening) => `• ${plainLine(loosening)}`);
  if (loosenings.length > MOST_LINES) lines.push(`• And ${loosenings.length - MOST_LINES} more.`);
  const { response } = await dialog.showMessageBox(parent, {
    type: 'warning',
    title: 'Gatehouse',
    message: title ?? 'Loosen what Gatehouse enforces?',
    detail: [plainLine(summary), lines.join('\n'), 'If you did not ask for this, an agent may have.'].join('\n\n'),
    buttons: [title === undefined ? 'Keep enforcing' : 'Cancel', 'Approve'],
    defaultId: KEEP,
    cancelId: KEEP,
    noLink: true,
    ...(signal && { signal }),
  });
  return response === APPROVE;
}

export async function chooseFolder(parent: BrowserWindow): Promise<string | null> {
  const { filePaths } = await dialog.showOpenDialog(parent, {
    title: 'Choose a plugin folder',
    defaultPath: app.getPath('home'),
    properties: ['openDirectory'],
  });
  return filePaths[0] ?? null;
}

export async function showFailure(parent: BrowserWindow, message: string, error: unknown): Promise<void> {
  await dialog.showMessageBox(parent, {
    type: 'error',
    title: 'Gatehouse',
    message,
    detail: plainLine(messageOf(error)),
  });
}

/** Whoever asks can choose parts of the text, so it may not fake lines, reverse itself or push the buttons away. */
export function plainLine(text: string, longest = LONGEST_LINE): string {
  const line = text.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim();
  return line.length > longest ? `${line.slice(0, longest).toWellFormed()}…` : line;
}
