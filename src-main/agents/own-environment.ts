/** Some agents lay variables from their own files over the shell's. A company's proxy and CA are often set there. */

import { join } from 'node:path';
import { objectOf, type JsonObject } from '../outline/json.ts';
import { givenSettings, managedVariables, userSettingsFile, variablesIn } from './claude-config.ts';
import { codexFolder } from './folders.ts';
import type { Launch, LaunchRequest } from './launch.ts';
import { knownAgentOf } from './registry.ts';
import { readSettings } from './settings/files.ts';
import { json } from './settings/json.ts';
import type { Layer } from './settings/layers.ts';

const OPENCODE_CONTENT = 'OPENCODE_CONFIG_CONTENT';

export interface OwnEnvironment {
  /** The variables as the agent would see them, but for a project's: that must not choose a proxy or a CA. */
  values: NodeJS.ProcessEnv;
  /** Files whose variables nothing of ours outranks. */
  fixed: Layer[];
  /** The user's own launch, with these variables in force. */
  impose(env: Record<string, string>): Launch;
}

/** `routed` is what the agent's launcher made of the request. */
export function ownEnvironmentOf(command: string, request: LaunchRequest, routed: Launch): OwnEnvironment {
  const { args, env } = request;
  const plain: OwnEnvironment = { values: env, fixed: [], impose: (ours) => ({ args, env: ours }) };
  switch (knownAgentOf(command, args)?.name) {
    case 'claude':
      return claudeEnvironment(request, routed);
    case 'codex': {
      const file = readSettings(join(codexFolder(request.env), '.env'), 'dotenv');
      return { ...plain, values: laidOver(env, [file.values]), fixed: [file] };
    }
    case 'opencode': {
      // The providers that its launcher switched off are on hosts that we do not open either.
      const { enabled_providers } = json.parse(routed.env[OPENCODE_CONTENT] ?? '');
      const content = JSON.stringify({ ...json.parse(env[OPENCODE_CONTENT] ?? ''), enabled_providers });
      return { ...plain, impose: (ours) => ({ args, env: { ...ours, [OPENCODE_CONTENT]: content } }) };
    }
    default:
      return plain;
  }
}

/** Its settings files beat the environment, and `--settings` beats all but the managed ones. */
function claudeEnvironment(request: LaunchRequest, routed: Launch): OwnEnvironment {
  const given = givenSettings(request).settings;
  const fixed = managedVariables();
  const user = variablesIn(userSettingsFile(request));
  return {
    values: laidOver(request.env, [user.values, objectOf(given.env), ...fixed.map(({ values }) => values)]),
    fixed,
    impose(env) {
      // In a file, because the proxy's URL holds the run's password.
      const settings = JSON.stringify({ ...given, env: { ...objectOf(given.env), ...env } });
      const file = request.scratchFile('claude-proxy-settings.json', settings);
      return { args: routed.args.with(routed.args.indexOf('--settings') + 1, file), env };
    },
  };
}

function laidOver(env: NodeJS.ProcessEnv, layers: JsonObject[]): NodeJS.ProcessEnv {
  const entries = layers.flatMap((layer) => Object.entries(layer)).map(([name, value]) => [name, String(value)]);
  return { ...env, ...(Object.fromEntries(entries) as Record<string, string>) };
}
