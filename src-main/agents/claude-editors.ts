import { join } from 'node:path';
import { listOf, objectOf } from '../outline/json.ts';
import { xdgConfigFolder } from './folders.ts';
import { readSettings, userHome } from './settings/files.ts';
import type { Layer } from './settings/layers.ts';

const EDITORS = ['Code', 'Code - Insiders', 'VSCodium', 'Cursor', 'Windsurf'];

/** The variables that VS Code and its forks pass to Claude Code's extension. */
export function editorVariables(env: NodeJS.ProcessEnv): Layer[] {
  return EDITORS.map((editor) => {
    const { source, values } = readSettings(join(applicationData(env), editor, 'User', 'settings.json'), 'json');
    const variables = listOf(values['claudeCode.environmentVariables']).map(objectOf);
    return { source, values: Object.fromEntries(variables.map(({ name, value }) => [String(name), value])) };
  });
}

function applicationData(env: NodeJS.ProcessEnv): string {
  if (process.platform === 'darwin') return join(userHome(env), 'Library', 'Application Support');
  if (process.platform === 'win32') return env['APPDATA'] || join(userHome(env), 'AppData', 'Roaming');
  return xdgConfigFolder(env);
}
