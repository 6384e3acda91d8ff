import { appImageOf } from './self.ts';

export const PASSPHRASE_VARIABLE = 'GATEHOUSE_PASSPHRASE';

/** With the first, an agent could disarm its own guard. The second turns any Electron app into plain Node. */
const OURS = [PASSPHRASE_VARIABLE, 'ELECTRON_RUN_AS_NODE'];
const SET_BY_APPIMAGE = ['APPIMAGE', 'APPDIR', 'ARGV0', 'OWD'];
const EXTENDED_BY_APPIMAGE = ['PATH', 'LD_LIBRARY_PATH', 'XDG_DATA_DIRS', 'GSETTINGS_SCHEMA_DIR'];

/** The environment for a program that we start: the user's, without what was meant for this process alone. */
export function childEnvironment(env: NodeJS.ProcessEnv, runtime: string = process.execPath): NodeJS.ProcessEnv {
  const mount = appImageOf(runtime, env) && env['APPDIR'];
  const dropped = mount ? [...OURS, ...SET_BY_APPIMAGE] : OURS;
  // Windows ignores the case of names.
  const kept = Object.fromEntries(Object.entries(env).filter(([name]) => !dropped.includes(name.toUpperCase())));
  if (!mount) return kept;
  for (const name of EXTENDED_BY_APPIMAGE) {
    const folders = kept[name]?.split(':').filter((folder) => !`${folder}/`.startsWith(`${mount}/`));
    kept[name] = folders?.join(':') || undefined;
  }
  return kept;
}
