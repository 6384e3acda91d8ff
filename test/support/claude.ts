// How to run the real Claude Code against a mock.
import { agentPath, DUMMY_KEY, scratchEnv } from './real-agent.ts';

export { DUMMY_KEY };

export const claudePath = () => agentPath('claude');

/** The arguments for one non-interactive turn. `resume` continues the folder's latest conversation. */
export function claudeArgs(prompt: string, { resume, model }: { resume?: boolean; model?: string } = {}): string[] {
  return [
    '-p',
    prompt,
    '--allowedTools',
    'Bash',
    ...(model ? ['--model', model] : []),
    ...(resume ? ['--continue'] : []),
  ];
}

/** The child's whole environment. Leave `baseUrl` out only under `gatehouse run`, which sets it. */
export function claudeEnv({ home, baseUrl }: { home: string; baseUrl?: string }): Record<string, string> {
  return {
    ...scratchEnv(home),
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl }),
  };
}
