/** Start at login on Linux: an entry in the XDG autostart folder. */

import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

function entryPath(): string {
  return join(process.env['XDG_CONFIG_HOME'] || join(homedir(), '.config'), 'autostart', 'gatehouse.desktop');
}

export function hasAutostartEntry(): boolean {
  return existsSync(entryPath());
}

export function writeAutostartEntry(command: readonly string[], icon: string): void {
  const fields = {
    Type: 'Application',
    Name: 'Gatehouse',
    Comment: 'Records and guards what coding agents send and receive',
    Icon: icon,
    Exec: command.map(quoted).join(' '),
  };
  const lines = Object.entries(fields).map(([key, value]) => `${key}=${escaped(value)}\n`);
  mkdirSync(dirname(entryPath()), { recursive: true });
  writeFileSync(entryPath(), `[Desktop Entry]\n${lines.join('')}`);
}

/** Gives the path of the entry, if there was one. */
export function removeAutostartEntry(): string | undefined {
  if (!hasAutostartEntry()) return undefined;
  rmSync(entryPath());
  return entryPath();
}

// The specification escapes twice: each argument within Exec, and then every value within the file.
function quoted(argument: string): string {
  return `"${argument.replace(/["`$\\]/g, '\\$&').replaceAll('%', '%%')}"`;
}

function escaped(value: string): string {
  return value.replaceAll('\\', '\\\\').replaceAll('\n', '\\n');
}
