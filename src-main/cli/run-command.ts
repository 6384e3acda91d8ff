import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { handOver } from '../../bin/launcher/hand-over.cjs';
import { agentNameOf, launcherFor } from '../agents/registry.ts';
import type { Client } from '../contract/client.ts';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { named } from '../contract/names.ts';
import { writePrivate } from '../home/files.ts';
import { currentHome } from '../home/paths.ts';
import { isLoopbackAt } from '../proxy/loopback.ts';
import { parseRoute } from '../proxy/route.ts';
import { sha256 } from '../signing/digest.ts';
import { DEFAULT_POLICY } from '../policy/defaults.ts';
import { nameArgument } from './arguments.ts';
import { ensureService } from './autostart.ts';
import { clientFor } from './connect.ts';
import { note } from './output.ts';
import { PASSPHRASE_VARIABLE } from './prompts.ts';

export function addRunCommand(program: Command): void {
  program
    .command('run')
    .description('run an agent through the proxy, starting Gatehouse if need be')
    .usage('[options] -- <command> [args...]')
    .argument('<command>', 'the agent, such as claude')
    .argument('[args...]', 'its arguments')
    .option('--agent <name>', "the agent's name in Gatehouse; by default the command's", nameArgument)
    .passThroughOptions()
    .action(run);
}

async function run(
  command: string,
  args: string[],
  { agent = agentNameOf(command) }: { agent?: string },
): Promise<never> {
  const launcher = launcherFor(command);
  const endpoints = await ensureService();
  const client = clientFor(endpoints);
  const folder = process.cwd();
  const { run: id } = await client.startRun(agent, folder);

  const launch = await launcher({
    args,
    env: process.env,
    folder,
    routeTo: async (provider, customUrl) =>
      `${endpoints.proxy}/${agent}~${id}/${await providerFor(client, endpoints.proxy, provider, customUrl)}`,
    scratchFile: (name, content) => {
      const path = join(currentHome().running, `${id}-${name}`);
      writePrivate(path, content);
      process.once('exit', () => rmSync(path, { force: true }));
      return path;
    },
  });
  // With the passphrase, an agent could disarm its own guard.
  const env = { ...process.env, ...launch.env, [PASSPHRASE_VARIABLE]: undefined };
  return handOver(command, launch.args, { env }).catch((error: unknown) => {
    throw new GatehouseError('not_found', `${messageOf(error)}. Check that it is installed, and on your PATH.`);
  });
}

/** The provider that leads where the agent was going anyway. A gateway that none leads to is added. */
async function providerFor(
  client: Client,
  proxy: string,
  builtIn: string,
  customUrl: string | undefined,
): Promise<string> {
  const { providers } = await client.policy();
  if (!customUrl?.trim()) return builtIn;
  const url = URL.parse(customUrl);
  if (!url) throw new GatehouseError('invalid', "The agent's own base URL is not a URL. Fix or remove that setting.");
  if (isLoopbackAt(url, Number(new URL(proxy).port))) return parseRoute(url.pathname)?.provider ?? builtIn;

  const base = url.href.replace(/\/+$/, '');
  if (base === named(DEFAULT_POLICY.providers, builtIn)) return builtIn;
  const known = [builtIn, ...Object.keys(providers)].find((name) => named(providers, name) === base);
  if (known !== undefined) return known;
  const name = `${agentNameOf(url.hostname).slice(0, 50)}-${sha256(base).toString('hex', 0, 3)}`;
  await client.setProvider(name, base);
  note(`Gatehouse forwards to your gateway, ${base}, as the provider ${name}.`);
  return name;
}
