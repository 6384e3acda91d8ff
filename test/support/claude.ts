// How to run the real Claude Code against a mock. Give it a scratch working folder and no stdin:
// it waits on an open pipe. Its shell tool runs without confirmation.
import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';

export const DUMMY_KEY = 'dummy-key-for-tests';

const AGENT_BINS = join(import.meta.dirname, '..', 'agents', 'node_modules', '.bin');

export function claudePath(): string {
  const path = join(AGENT_BINS, 'claude');
  if (!existsSync(path)) throw new Error('Claude Code is not installed. `npm run test:agents` installs it.');
  return path;
}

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

/**
 * The child's whole environment, with `claude` and `node` on its PATH and none of the caller's keys.
 * Leave `baseUrl` out only under `gatehouse run`, which sets it.
 */
export function claudeEnv({ home, baseUrl }: { home: string; baseUrl?: string }): Record<string, string> {
  const tmp = join(home, 'tmp');
  mkdirSync(tmp, { recursive: true });
  return {
    HOME: home,
    TMPDIR: tmp,
    PATH: [AGENT_BINS, dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter),
    SHELL: '/bin/bash',
    LANG: 'C.UTF-8',
    NO_COLOR: '1',
    ANTHROPIC_API_KEY: DUMMY_KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl }),
  };
}
