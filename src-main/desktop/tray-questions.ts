import type { MenuItemConstructorOptions, Notification } from 'electron';
import { questionTitle, type Choice, type Question } from '../contract/asking.ts';
import type { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { AppWindow } from './app-window.ts';
import { plainLine, showFailure } from './dialogs.ts';
import { notifyOfQuestion } from './notifications.ts';

const LONGEST_LABEL = 70;

/** Puts the open questions into the tray's menu, and raises a notification for each while it is open. */
export class TrayQuestions {
  readonly #client: Client;
  readonly #window: AppWindow;
  readonly #notifications = new Map<string, Notification>();
  #open: Question[] = [];

  constructor(client: Client, window: AppWindow) {
    this.#client = client;
    this.#window = window;
  }

  update(open: Question[]): void {
    this.#open = open;
    for (const [id, notification] of this.#notifications)
      if (!open.some((each) => each.id === id) && this.#notifications.delete(id)) notification.close();
    for (const question of open.filter(({ id }) => !this.#notifications.has(id))) {
      const { id } = question;
      const show = (): void => void this.#window.show();
      this.#notifications.set(
        id,
        notifyOfQuestion(question, show, (choice) => void this.#answer(id, choice)),
      );
    }
  }

  menu(): MenuItemConstructorOptions[] {
    return this.#open.flatMap((question): MenuItemConstructorOptions[] => [
      { type: 'separator' },
      { label: questionTitle(question), enabled: false },
      // A menu takes a single "&" for the mark of a shortcut.
      {
        label: plainLine(question.items[0]?.headline ?? '', LONGEST_LABEL).replaceAll('&', '&&') || 'Show',
        click: () => void this.#window.show(),
      },
      { label: 'Allow once…', click: () => void this.#answer(question.id, 'allow') },
      { label: 'Deny', click: () => void this.#answer(question.id, 'deny') },
    ]);
  }

  async #answer(id: string, choice: Choice): Promise<void> {
    try {
      await this.#client.asking.answer(id, choice);
    } catch (error) {
      const code = error instanceof GatehouseError ? error.code : undefined;
      // The window's own prompt can ask for the passphrase, and the exchange says how a question ended.
      if (code === 'passphrase_required') this.#window.show();
      else if (code === 'not_found') this.#window.show(id);
      else if (code !== 'not_approved') await showFailure(this.#window.show(), 'Gatehouse could not answer', error);
    }
  }
}
