// How to run the real opencode against a mock.
import { join } from 'node:path';
import { agentPath, DUMMY_KEY, scratchEnv, writeSettingsOnce } from './real-agent.ts';

export const opencodePath = () => agentPath('opencode');

/** A provider and model of opencode's for each protocol that it speaks. */
export const OPENCODE_MODELS = {
  anthropic: ['anthropic', 'claude-sonnet-5'],
  responses: ['openai', 'gpt-5'],
  chat: ['openrouter', 'mock-model'],
  gemini: ['google', 'gemini-2.5-pro'],
} as const;

export type OpencodeProtocol = keyof typeof OPENCODE_MODELS;

/** The arguments for one non-interactive turn. The title spares a side call that would make one up. */
export function opencodeArgs(
  prompt: string,
  { resume, protocol = 'anthropic' }: { resume?: boolean; protocol?: OpencodeProtocol } = {},
): string[] {
  const model = OPENCODE_MODELS[protocol].join('/');
  return ['run', '--model', model, ...(resume ? ['--continue'] : ['--title', 'Test']), prompt];
}

/** The child's whole environment. Its providers lead to the real hosts, so use it only with Gatehouse in between. */
export function opencodeEnv({ home }: { home: string }): Record<string, string> {
  const providers = Object.values(OPENCODE_MODELS).map(([id, model]) => [
    id,
    { options: { apiKey: DUMMY_KEY }, models: { [model]: {} } },
  ]);
  writeSettingsOnce(join(home, '.config', 'opencode', 'opencode.json'), {
    $schema: 'https://opencode.ai/config.json',
    provider: Object.fromEntries(providers),
    permission: { bash: 'allow' },
    share: 'disabled',
    // Always on otherwise, and it has no mock.
    disabled_providers: ['opencode'],
  });
  return {
    ...scratchEnv(home),
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  };
}
