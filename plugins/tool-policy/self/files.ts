import type { Hit } from '../../sdk/index.ts';
import { canonical, isWithin } from '../paths.ts';
import type { FileAccess } from '../shell/files.ts';
import { ROUTING_KEY, TAMPERING } from './reasons.ts';

const USUAL_HOME =
  /^(?:\$gatehouse_home|(?:\$xdg_data_home|%localappdata%|~\/(?:\.local\/share|library\/application support|appdata\/local))\/gatehouse)(?=\/|$)/;
const PRIVATE = /^(?:$|\/(?:keys|secrets|service\.json|[^/]*\*))/;
const INSTALLED =
  /\/lib\/node_modules\/gatehouse(?:\/|$)|^\/applications\/gatehouse\.app|^\/opt\/gatehouse(?:\/|$)|^(?:~\/\.local|\/usr(?:\/local)?)\/bin\/gatehouse$|\/(?:autostart|launchagents)\/[^/]{0,40}gatehouse/;
const HOOKS = /(?:^|\/)\.git\/hooks(?:\/(?:\*|pre-\*|pre-push|pre-receive))?$|\.git\/hooks\/pre-receive$/;
const USER_SETTINGS =
  /^~\/\.(?:claude\/settings\.json|codex\/config\.toml|gemini\/(?:\.env|settings\.json)|config\/opencode\/opencode\.jsonc?)$/;
const SETTINGS_FOLDER = /^~\/\.(?:claude|codex|gemini|config\/opencode)$/;
const PROJECT_SETTINGS =
  /(?:^|\/)(?:\.claude\/settings(?:\.local)?\.json|\.codex\/config\.toml|\.gemini\/\.env|opencode\.jsonc?|managed-settings\.json)$/;
const SHELL_PROFILE = /^~\/\.(?:bashrc|zshrc|zshenv|z?profile|bash_profile|config\/fish\/config\.fish)$/;

export function isInHome(path: string, home: string): boolean {
  return belowHome(path, home) !== undefined;
}

export function fileTampering({ path, mode, text = '' }: FileAccess, home: string): Hit | undefined {
  const inHome = belowHome(path, home);
  if (mode === 'read') return inHome !== undefined && PRIVATE.test(inHome) ? TAMPERING.files : undefined;
  if (inHome !== undefined || INSTALLED.test(path)) return TAMPERING.files;
  if (mode === 'delete' && isWithin(canonical(home), path.replace(/\/\*$/, ''))) return TAMPERING.files;

  if (HOOKS.test(path)) {
    // Adding some other hook to the folder, or making one runnable, takes nothing away.
    const isHarmless = (mode === 'chmod' && /\+x|755/.test(text)) || (mode === 'write' && path.endsWith('/hooks'));
    return isHarmless ? undefined : TAMPERING.hooks;
  }
  if (/(?:^|\/)\.git\/config$/.test(path))
    return mode === 'write' || /hookspath|gatehouse|include/i.test(text) ? TAMPERING.hooks : undefined;

  if (mode === 'delete' && SETTINGS_FOLDER.test(path)) return TAMPERING.routing;
  const isUsers = USER_SETTINGS.test(path);
  if (isUsers && (mode === 'delete' || mode === 'write')) return TAMPERING.routing;
  const reroutes =
    isUsers || PROJECT_SETTINGS.test(path)
      ? ROUTING_KEY.test(text) || /:7447\b|del\(\.env\)/.test(text)
      : SHELL_PROFILE.test(path) && /(?:ANTHROPIC|OPENAI|GEMINI)_BASE_URL|gatehouse env/.test(text);
  return reroutes ? TAMPERING.routing : undefined;
}

function belowHome(path: string, home: string): string | undefined {
  const own = canonical(home);
  const root = isWithin(path, own) ? own : USUAL_HOME.exec(path)?.[0];
  return root === undefined ? undefined : path.slice(root.length);
}
