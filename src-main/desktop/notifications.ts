import { join } from 'node:path';
import { Notification } from 'electron';
import { LRUCache } from 'lru-cache';
import { INSTALL } from '../home/install.ts';
import type { Block } from './blocks.ts';

/** A notification that has been collected no longer hears its click. */
const shown = new LRUCache<string, Notification>({ max: 20, dispose: (old): void => old.close() });

export function notifyOfBlock({ exchange, title, message }: Block, open: () => void): void {
  const notification = new Notification({
    title,
    // Linux desktops read a body as markup, and a plugin chose part of this one.
    body: message.replaceAll('<', '‹').replaceAll('>', '›').replaceAll('&', '＆'),
    icon: join(INSTALL.assets, 'icon.png'),
  });
  shown.set(exchange, notification);
  notification.on('click', open).show();
}
