// How to run the real Gemini CLI against a mock.
import { join } from 'node:path';
import { agentPath, DUMMY_KEY, scratchEnv, writeSettingsOnce } from './real-agent.ts';

export const geminiPath = () => agentPath('gemini');

/** Keeps Gemini CLI from calling home. None of these has a flag. */
export const QUIET_GEMINI = {
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

/** The arguments for one non-interactive turn. The model is pinned, since "auto" first makes a routing call. */
export function geminiArgs(
  prompt: string,
  { resume, model = 'gemini-3.1-pro-preview' }: { resume?: boolean; model?: string } = {},
): string[] {
  return ['-p', prompt, '--approval-mode', 'yolo', '--model', model, ...(resume ? ['--resume', 'latest'] : [])];
}

/** The child's whole environment. Leave `baseUrl` out only under `gatehouse run`, which sets it. */
export function geminiEnv({ home, baseUrl }: { home: string; baseUrl?: string }): Record<string, string> {
  const settings = { ...QUIET_GEMINI, security: { auth: { selectedType: 'gemini-api-key' } } };
  writeSettingsOnce(join(home, '.gemini', 'settings.json'), settings);
  return {
    ...scratchEnv(home),
    GEMINI_API_KEY: DUMMY_KEY,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    ...(baseUrl && { GOOGLE_GEMINI_BASE_URL: baseUrl }),
  };
}
