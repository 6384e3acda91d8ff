import { app, dialog } from 'electron';
import { readConnections } from '../agents/connection/undo-file.ts';
import { plural } from '../contract/amounts.ts';
import { Client } from '../contract/client.ts';
import type { Home } from '../home/paths.ts';
import type { Service } from '../service.ts';
import type { AppWindow } from './app-window.ts';
import { showFailure } from './dialogs.ts';

/** A session counts as live for this long after its last exchange: its user may be reading, or typing. */
const LIVE_FOR_MINUTES = 10;
const CANCEL = 0;
const list = new Intl.ListFormat('en');

/** Quit, as a person asks for it. A signal, a log-out or `gatehouse stop` is not kept waiting by a question. */
export function carefulQuit(home: Home, service: Service, window: AppWindow): () => void {
  let asking: Promise<void> | undefined;
  return () => {
    // The tray's menu still works while the dialog is open.
    if (asking) window.show();
    asking ??= warnAndQuit(home, service, window).finally(() => (asking = undefined));
  };
}

async function warnAndQuit(home: Home, service: Service, window: AppWindow): Promise<void> {
  const client = new Client(service.endpoints);
  const connected = connectedAgents(home);
  const warnings = [...(await liveSessionWarnings(client, service)), ...connectionWarnings(connected)];
  if (warnings.length === 0) return app.quit();

  const { response, checkboxChecked } = await dialog.showMessageBox(window.show(), {
    type: 'warning',
    title: 'Gatehouse',
    message: 'Quit Gatehouse?',
    detail: warnings.join('\n\n'),
    buttons: ['Keep running', 'Quit'],
    defaultId: CANCEL,
    cancelId: CANCEL,
    noLink: true,
    ...(connected.length > 0 && { checkboxLabel: `Disconnect ${list.format(connected)}`, checkboxChecked: true }),
  });
  if (response === CANCEL) return;
  try {
    if (checkboxChecked) for (const agent of connected) await client.disconnectAgent(agent);
  } catch (error) {
    return showFailure(window.show(), 'Gatehouse is still running', error);
  }
  app.quit();
}

/** A file that cannot be read must not make the app impossible to quit. */
function connectedAgents(home: Home): string[] {
  try {
    return Object.keys(readConnections(home));
  } catch {
    return [];
  }
}

async function liveSessionWarnings(client: Client, service: Service): Promise<string[]> {
  const recent = await client.exchanges({ filter: `since:${LIVE_FOR_MINUTES}m`, limit: 1000 }).catch(() => []);
  const traffic = recent.filter(({ gate }) => gate === 'model');
  const sessions = new Set(traffic.map(({ agent, session }) => `${agent} ${session}`)).size;
  const agents = list.format([...new Set(traffic.map(({ agent }) => agent))].slice(0, 5));
  const { inFlight } = service.status();
  const warnings: string[] = [];
  if (inFlight > 0)
    warnings.push(`${plural(inFlight, 'exchange is', 'exchanges are')} under way, and will be cut off.`);
  if (sessions > 0) {
    warnings.push(
      `${plural(sessions, 'session')} of ${agents} used Gatehouse in the last ${LIVE_FOR_MINUTES} minutes. ` +
        'An agent that is still open cannot reach its model once Gatehouse has quit.',
    );
  }
  return warnings;
}

function connectionWarnings(connected: string[]): string[] {
  if (connected.length === 0) return [];
  const are = connected.length === 1 ? 'is connected, and works' : 'are connected, and work';
  return [
    `${list.format(connected)} ${are} only while Gatehouse runs. Disconnected, an agent calls its provider unguarded.`,
  ];
}
