import { delimiter, resolve } from 'node:path';
import { isFile } from './settings/files.ts';

const ENDINGS = process.platform === 'win32' ? ['.exe', '.cmd', ''] : [''];

/** The file that a command names: by its own path, or on the PATH. */
export function findProgram(command: string, env: NodeJS.ProcessEnv): string | undefined {
  const path = Object.entries(env).find(([name]) => name.toUpperCase() === 'PATH')?.[1] ?? '';
  return (/[\\/]/.test(command) ? [''] : path.split(delimiter))
    .flatMap((folder) => ENDINGS.map((ending) => resolve(folder, command + ending)))
    .find(isFile);
}
