import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { GatehouseError, messageOf } from '../../contract/errors.ts';
import { namesIn, readIfPresent } from '../../home/files.ts';
import { dotenv } from './dotenv.ts';
import { json } from './json.ts';
import type { Layer } from './layers.ts';
import { toml } from './toml.ts';

export const FORMATS = { json, toml, dotenv };
export type FormatName = keyof typeof FORMATS;

const BOM = '\ufeff';

export interface SettingsFile extends Layer {
  exists: boolean;
  bom: string;
  text: string;
}

/** A missing file has no settings. So has a folder: a Python environment is often called `.env`. */
export function readSettings(path: string, format: FormatName): SettingsFile {
  try {
    const bytes = isFile(path) ? readIfPresent(path) : undefined;
    const whole = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    const bom = whole.startsWith(BOM) ? BOM : '';
    const text = whole.slice(bom.length);
    return { source: path, exists: bytes !== undefined, bom, text, values: FORMATS[format].parse(text) };
  } catch (error) {
    const rule = `It must be a ${FORMATS[format].title} file, saved as UTF-8.`;
    throw new GatehouseError('invalid', `Cannot read ${path}: ${messageOf(error)}. ${rule}`);
  }
}

/** In place, so that links, owner and mode stay as they are. */
export function writeSettings({ source, bom }: SettingsFile, text: string): void {
  try {
    mkdirSync(dirname(source), { recursive: true });
    writeFileSync(source, bom + text, { mode: 0o600 });
  } catch (error) {
    throw new GatehouseError(
      'conflict',
      `Cannot write ${source}: ${messageOf(error)}. Make it writable, and try again.`,
    );
  }
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function filesIn(folder: string, ending: string): string[] {
  return namesIn(folder)
    .filter((name) => name.endsWith(ending))
    .toSorted()
    .map((name) => join(folder, name));
}

export function userHome(env: NodeJS.ProcessEnv): string {
  return env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir();
}
