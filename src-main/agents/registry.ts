import { basename } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import { launchClaude } from './claude.ts';
import { noProxyForLoopback, type Launcher } from './launch.ts';

/** These ignore `ANTHROPIC_BASE_URL`, so they would look guarded and not be. */
const NOT_ROUTABLE = new Set(['codex', 'gemini', 'opencode']);

/** For any program built on Anthropic's SDKs. */
const launchAnything: Launcher = async (request) => ({
  args: request.args,
  env: {
    ANTHROPIC_BASE_URL: await request.routeTo('anthropic', request.env['ANTHROPIC_BASE_URL']),
    ...noProxyForLoopback(request.env),
  },
});

/** A command's file name, as an agent's name. */
export function agentNameOf(command: string): string {
  const name = basename(command)
    .toLowerCase()
    .replace(/\.(exe|cmd|bat)$/, '');
  return (
    name
      .replace(/[^a-z0-9._-]+/g, '-')
      .replace(/^[._-]+/, '')
      .slice(0, 64) || 'agent'
  );
}

export function launcherFor(command: string): Launcher {
  const name = agentNameOf(command);
  if (NOT_ROUTABLE.has(name)) {
    throw new GatehouseError(
      'invalid',
      `\`run\` cannot route ${name}. Point its base URL at the proxy that \`gatehouse status\` shows.`,
    );
  }
  return name === 'claude' ? launchClaude : launchAnything;
}
