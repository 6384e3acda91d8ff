/** Commands as text for `sh` and for `cmd`. */

import type { CliCommand } from './self.ts';

export function shellQuoted(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

export function shellAssignments(env: Record<string, string>): string[] {
  return Object.entries(env).map(([name, value]) => `${name}=${shellQuoted(value)}`);
}

export function shellScript({ words, env }: CliCommand, comment: string): string {
  const line = [...shellAssignments(env), 'exec', ...words.map(shellQuoted), '"$@"'];
  return `#!/bin/sh\n# ${comment}\n${line.join(' ')}\n`;
}

/** `cmd` reads a script in the console's code page, so the user's name is left to a variable: it may be in any script. */
export function batchScript({ words, env }: CliCommand, comment: string, userFolder: string): string {
  const quoted = (word: string): string => {
    const isUsers = word.toLowerCase().startsWith(`${userFolder.toLowerCase()}\\`);
    return `"${isUsers ? '%USERPROFILE%' : ''}${word.slice(isUsers ? userFolder.length : 0).replaceAll('%', '%%')}"`;
  };
  const settings = Object.entries(env).map(([name, value]) => `set "${name}=${value}"`);
  return ['@echo off', `rem ${comment}`, 'setlocal', ...settings, `${words.map(quoted).join(' ')} %*`, ''].join('\r\n');
}
