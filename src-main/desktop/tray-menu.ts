import type { MenuItemConstructorOptions } from 'electron';
import { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Service } from '../service.ts';
import type { AppWindow } from './app-window.ts';
import { Blocks, type Block } from './blocks.ts';
import { showFailure } from './dialogs.ts';
import { setStartsAtLogin, startsAtLogin } from './login-item.ts';
import { notifyOfBlock } from './notifications.ts';
import { forecastItems, refreshForecast } from './tray-forecast.ts';
import { TrayQuestions } from './tray-questions.ts';
import { trayState } from './tray-state.ts';
import type { AppTray } from './tray.ts';

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', hourCycle: 'h23' });

/** Keeps the tray in step with the service, and raises a notification for each new block and question. */
export function followService(service: Service, tray: AppTray, window: AppWindow, quit: () => void): void {
  const client = new Client(service.endpoints);
  const blocks = new Blocks();
  const questions = new TrayQuestions(client, window);

  function render(): void {
    const status = service.status();
    const enforce: MenuItemConstructorOptions = {
      label: 'Enforce',
      type: 'checkbox',
      checked: status.enforcing,
      enabled: status.plugins.length > 0 && status.actsProblem === null,
      click: () => void setEnforcing(!status.enforcing),
    };
    const atLogin: MenuItemConstructorOptions = {
      label: 'Start at login',
      type: 'checkbox',
      checked: startsAtLogin(),
      click: () => void toggleStartAtLogin(status.home),
    };
    questions.update(service.questions.list());
    const asking = questions.menu();
    const above = [...asking, ...(asking.length > 0 ? [{ type: 'separator' } as const] : []), enforce];
    above.push(...forecastItems(service, () => void window.show()));
    tray.show(trayState(status), { above: [...above, ...blockItems(blocks.recent, window)], below: [atLogin] }, quit);
  }

  async function setEnforcing(enforcing: boolean): Promise<void> {
    // The checkbox has flipped itself. Put it back until the service says that the act is signed.
    render();
    try {
      await (enforcing ? client.arm() : client.disarm());
    } catch (error) {
      const code = error instanceof GatehouseError ? error.code : undefined;
      if (code === 'not_approved') return;
      const reason =
        code === 'passphrase_required' ? 'This needs your passphrase. Use the switch in the window.' : error;
      await showFailure(window.show(), `Gatehouse could not ${enforcing ? 'arm' : 'disarm'}`, reason);
    }
  }

  async function toggleStartAtLogin(home: string): Promise<void> {
    try {
      setStartsAtLogin(!startsAtLogin(), home);
    } catch (error) {
      await showFailure(window.show(), 'Gatehouse could not change whether it starts at login', error);
    }
    render();
  }

  tray.onMenuOpen = (): void => refreshForecast(service);
  service.forecaster.on('change', render);
  service.subscribe((event) => {
    if (event.type === 'status') render();
    const block = event.type === 'exchange' ? blocks.note(event.exchange) : undefined;
    if (!block) return;
    // The agent's answer goes first.
    setImmediate(() => {
      render();
      if (!block.known) notifyOfBlock(block, () => window.show(block.exchange));
    });
  });
  render();
  client.exchanges({ filter: 'verdict:blocked since:24h', limit: 100 }).then(
    (earlier) => {
      for (const exchange of earlier.toReversed()) blocks.note(exchange);
      render();
    },
    // A record that cannot be read is said in the status.
    () => {},
  );
}

function blockItems(recent: Block[], window: AppWindow): MenuItemConstructorOptions[] {
  if (recent.length === 0) return [];
  return [
    { type: 'separator' },
    { label: 'Recent blocks', enabled: false },
    ...recent.map(({ exchange, at, title }) => ({
      label: `${clock.format(new Date(at))}  ${title}`,
      click: (): void => void window.show(exchange),
    })),
  ];
}
