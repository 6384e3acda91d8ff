import { basename } from 'node:path';
import type { App } from './app.ts';

/** The test's desktop has no notification daemon, so this keeps what would have gone to one. */
export async function watchNotifications({ electron }: Pick<App, 'electron'>) {
  const shown = await electron.evaluateHandle(({ Notification }) => {
    const all: Electron.Notification[] = [];
    Notification.prototype.show = function () {
      all.push(this);
    };
    return all;
  });
  return {
    read: () => shown.evaluate((all) => all.map(({ title, body }) => ({ title, body }))),
    click: (index: number) => shown.evaluate((all, at) => all[at].emit('click'), index),
    /** Into a file, which can be read once the app has gone. */
    logClosing: (file: string) =>
      shown.evaluate((all, path) => {
        const { appendFileSync } = process.getBuiltinModule('node:fs');
        for (const each of all) each.close = () => appendFileSync(path, `${each.title}\n`);
      }, file),
  };
}

/** Electron cannot be asked what a tray shows, so this notes what it is given from now on, and passes that on. */
export async function watchTray({ electron }: Pick<App, 'electron'>) {
  const shown = await electron.evaluateHandle(({ Tray }) => {
    const last = { icon: '', items: [] as Electron.MenuItem[] };
    const note = (method: 'setImage' | 'setContextMenu', take: (argument) => unknown) => {
      const original = Reflect.get(Tray.prototype, method);
      Tray.prototype[method] = function (argument) {
        take(argument);
        Reflect.apply(original, this, [argument]);
      };
    };
    note('setImage', (path) => (last.icon = path));
    note('setContextMenu', (menu) => (last.items = menu.items));
    return last;
  });

  return {
    read: async () => {
      const { icon, ...menu } = await shown.evaluate(({ icon: path, items }) => ({
        icon: path,
        labels: items.map(({ label }) => label).filter(Boolean),
        atLogin: items.find(({ label }) => label === 'Start at login')?.checked,
        checked: items.find(({ type }) => type === 'checkbox')?.checked,
      }));
      return { icon: basename(icon), ...menu };
    },
    click: (name: string) =>
      shown.evaluate(({ items }, wanted) => items.find(({ label }) => label === wanted)!.click(), name),
  };
}
