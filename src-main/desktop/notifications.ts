import { join } from 'node:path';
import { app, Notification, type NotificationConstructorOptions } from 'electron';
import { LRUCache } from 'lru-cache';
import { objector, secondsLeft, questionTitle, type Choice, type Question } from '../contract/asking.ts';
import { INSTALL } from '../home/install.ts';
import type { Block } from './blocks.ts';
import { plainLine } from './dialogs.ts';

const CHOICES = [
  { choice: 'deny', text: 'Deny' },
  { choice: 'allow', text: 'Allow once…' },
] as const;

/** A notification that has been collected no longer hears its click. */
const shown = new LRUCache<string, Notification>({ max: 20, dispose: (old): void => old.close() });
// A desktop would go on showing them, with nothing behind their click.
app.once('quit', () => shown.clear());

export function notifyOfBlock({ exchange, title, message }: Block, open: () => void): void {
  const notification = new Notification(worded(title, message));
  shown.set(exchange, notification);
  notification.on('click', open).show();
}

/** The caller keeps it, and closes it when the question ends. Linux has no buttons here; the tray's menu has. */
export function notifyOfQuestion(question: Question, open: () => void, answer: (choice: Choice) => void): Notification {
  const objectors = question.items.flatMap(({ objections }) => objections.map((each) => objector(each)));
  const body = `${plainLine([...new Set(objectors)].join(', '))} blocks it. With no answer in ${secondsLeft(question, Date.now())} s, it is denied.`;
  const notification = new Notification({
    ...worded(questionTitle(question), body),
    urgency: 'critical',
    timeoutType: 'never',
    actions: CHOICES.map(({ text }) => ({ type: 'button', text })),
  });
  notification.on('action', ({ actionIndex }) => answer(CHOICES[actionIndex]?.choice ?? 'deny'));
  notification.on('click', open).show();
  return notification;
}

function worded(title: string, body: string): NotificationConstructorOptions {
  return {
    title,
    // Linux desktops read a body as markup, and a plugin chose part of this one.
    body: body.replaceAll('<', '‹').replaceAll('>', '›').replaceAll('&', '＆'),
    icon: join(INSTALL.assets, 'icon.png'),
  };
}
