/** Where each agent keeps the user's own settings and instructions. */

import { join } from 'node:path';
import { userHome } from './settings/files.ts';

type Env = NodeJS.ProcessEnv;

export const claudeFolder = (env: Env): string => env['CLAUDE_CONFIG_DIR'] || join(userHome(env), '.claude');
export const codexFolder = (env: Env): string => env['CODEX_HOME'] || join(userHome(env), '.codex');
/** The folder that holds `.gemini`. */
export const geminiHome = (env: Env): string => env['GEMINI_CLI_HOME'] || userHome(env);
export const xdgConfigFolder = (env: Env): string => env['XDG_CONFIG_HOME'] || join(userHome(env), '.config');
export const opencodeFolder = (env: Env): string => join(xdgConfigFolder(env), 'opencode');
export const opencodeDataFolder = (env: Env): string =>
  join(env['XDG_DATA_HOME'] || join(userHome(env), '.local', 'share'), 'opencode');
