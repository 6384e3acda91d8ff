// How to run the real Codex against a mock.
import { join } from 'node:path';
import { agentPath, DUMMY_KEY, scratchEnv, writeSettings, writeSettingsOnce } from './real-agent.ts';

export const codexPath = () => agentPath('codex');

/** Keeps Codex from calling home. Dotted keys, so that a test can put its own before or after. */
export const QUIET_CODEX = `analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.apps = false
check_for_update_on_startup = false
`;

/** The arguments for one non-interactive turn. `resume` continues the folder's latest conversation. */
export function codexArgs(prompt: string, { resume, model }: { resume?: boolean; model?: string } = {}): string[] {
  return [
    'exec',
    '--skip-git-repo-check',
    '--sandbox',
    'danger-full-access',
    ...(model ? ['--model', model] : []),
    ...(resume ? ['resume', '--last'] : []),
    prompt,
  ];
}

/** The child's whole environment. Codex takes no base URL from it: that is `-c openai_base_url=…`. */
export function codexEnv({ home, login = 'key' }: { home: string; login?: 'key' | 'chatgpt' }): Record<string, string> {
  writeSettingsOnce(join(home, '.codex', 'config.toml'), QUIET_CODEX);
  if (login === 'key') return { ...scratchEnv(home), OPENAI_API_KEY: DUMMY_KEY, CODEX_API_KEY: DUMMY_KEY };
  writeSettings(join(home, '.codex', 'auth.json'), chatGptLogin());
  return scratchEnv(home);
}

/** Shaped as `codex login` leaves it, unsigned, and fresh enough that Codex does not try to renew it. */
function chatGptLogin() {
  const claims = {
    email: 'dummy@example.com',
    exp: Math.floor(Date.now() / 1000) + 86_400,
    'https://api.openai.com/auth': { chatgpt_plan_type: 'plus', chatgpt_account_id: 'dummy-account' },
  };
  const token = [{ alg: 'none' }, claims, 'dummy']
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return {
    auth_mode: 'chatgpt',
    OPENAI_API_KEY: null,
    tokens: { id_token: token, access_token: token, refresh_token: 'dummy', account_id: 'dummy-account' },
    last_refresh: new Date().toISOString(),
  };
}
