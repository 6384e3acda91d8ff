/** Asking opencode about itself takes seconds, so its answers are kept for as long as their inputs stay the same. */

import { join } from 'node:path';
import { readIfPresent, writePrivate } from '../home/files.ts';
import { currentHome } from '../home/paths.ts';
import { objectOf, tryParseJson } from '../outline/json.ts';
import { holdsSecret } from './endpoint.ts';
import type { Provider } from './opencode-providers.ts';

const VERSION = 1;
const MOST_KEPT = 50;

export interface Answers {
  providers: Provider[];
  /** The one that its settings choose. */
  model: string | undefined;
}

const memoryFile = (): string => join(currentHome().agents, 'opencode-answers.json');

export function recall(inputs: string): Answers | undefined {
  return readMemory()[inputs];
}

export function remember(inputs: string, answers: Answers): void {
  const urls = answers.providers.flatMap(({ endpoints }) => endpoints.flatMap((each) => [each.url, each.defaultUrl]));
  if (urls.some((url) => holdsSecret(url ?? ''))) return;
  const kept = Object.entries({ ...readMemory(), [inputs]: answers }).slice(-MOST_KEPT);
  try {
    writePrivate(memoryFile(), JSON.stringify({ version: VERSION, answers: Object.fromEntries(kept) }));
  } catch {
    // Another launch was writing it, or the disk is full. The next one asks again.
  }
}

function readMemory(): Record<string, Answers> {
  const { version, answers } = objectOf(tryParseJson(String(readIfPresent(memoryFile()))));
  return version === VERSION ? (answers as Record<string, Answers>) : {};
}
