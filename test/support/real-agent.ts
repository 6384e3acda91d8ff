// What the real agents have in common. Give each a scratch working folder and no stdin: they wait
// on an open pipe. Their shell tools run without confirmation, so use them only with a mock.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

export const DUMMY_KEY = 'dummy-key-for-tests';

const AGENT_BINS = join(import.meta.dirname, '..', 'agents', 'node_modules', '.bin');

export function agentPath(name: string): string {
  const path = join(AGENT_BINS, name);
  if (!existsSync(path)) throw new Error(`${name} is not installed. \`npm run test:agents\` installs it.`);
  return path;
}

/** An environment with the agents and `node` on its PATH, and none of the caller's keys. */
export function scratchEnv(home: string): Record<string, string> {
  const tmp = join(home, 'tmp');
  mkdirSync(tmp, { recursive: true });
  return {
    HOME: home,
    TMPDIR: tmp,
    PATH: [AGENT_BINS, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
  };
}

/** Writes a settings file, with its folders. Anything but a string is written as JSON. */
export function writeSettings(path: string, content: unknown): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  return path;
}

/** A test's own file, and an edit by `connect`, both stay. */
export function writeSettingsOnce(path: string, content: unknown): void {
  if (!existsSync(path)) writeSettings(path, content);
}
