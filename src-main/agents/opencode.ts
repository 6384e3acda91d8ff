import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import { listOf, stringOf, type JsonObject } from '../outline/json.ts';
import type { Agent, AgentPlace } from './agent.ts';
import { routeAll } from './endpoint.ts';
import { cannotRoute, noProxyForLoopback, type Place } from './launch.ts';
import { configFiles, digestOfInputs, globalFiles } from './opencode-inputs.ts';
import { recall, remember, type Answers } from './opencode-memory.ts';
import { askAbout, resolvedConfig, TITLE, type Provider } from './opencode-providers.ts';
import { firstOperand, hasFlag, lastOption } from './options.ts';
import { isFile, readSettings } from './settings/files.ts';
import { json } from './settings/json.ts';
import { valueAt, winner, withValue, type Layer } from './settings/layers.ts';

const CONTENT = 'OPENCODE_CONFIG_CONTENT';
const ASKING = 'Gatehouse is asking opencode for its providers, to route each of them. That takes a few seconds.';
const VALUED_OPTIONS = '-m --model -s --session --prompt --agent --port --hostname --log-level --cors'.split(' ');
const SUBCOMMANDS = 'run serve web acp models debug agent session github pr mcp plugin db stats export'.split(' ');

export const opencode: Agent = {
  title: TITLE,

  async survey(place) {
    const { providers } = await askAbout(place);
    const layers = localLayers(place);
    return {
      endpoints: providers
        .flatMap(({ endpoints }) => endpoints)
        .map((endpoint) => ({ ...endpoint, source: winner(layers, ...endpoint.key).source })),
      gaps: providers.flatMap(({ id, obstacle }) => (obstacle ? `The provider ${id} is not routed: ${obstacle}.` : [])),
    };
  },

  /** The variable beats every file of the user's. A provider that is not routed is off for this launch. */
  async launch(request) {
    if (firstOperand(request.args, VALUED_OPTIONS) === 'attach' || lastOption(request.args, '--attach')) {
      const fix = 'Start that server with `gatehouse run -- opencode serve`, and attach without Gatehouse';
      throw cannotRoute(TITLE, 'the server that it attaches to calls the model', fix);
    }
    const place = { ...request, folder: projectFolder(request) };
    const inputs = digestOfInputs(place);
    const known = inputs === undefined ? undefined : recall(inputs);
    if (!known) request.onWait?.(ASKING);
    const { providers, model, hasPlugins } = known ? { ...known, hasPlugins: false } : await answersOf(place);
    refuseFallback(providers, lastOption(request.args, '-m', '--model') ?? model);

    const routable = providers.filter(({ obstacle }) => !obstacle);
    const values: [string[], unknown][] = [
      ...(await routeAll(
        routable.flatMap(({ endpoints }) => endpoints),
        request.routeTo,
      )),
      // This also covers one that is added mid-session.
      [['enabled_providers'], routable.map(({ id }) => id)],
    ];
    const content = values.reduce((all, [key, value]) => withValue(all, key, value), contentOf(request));
    const env = { [CONTENT]: JSON.stringify(content), ...noProxyForLoopback(request.env) };
    if (!known) {
      await refuseOutranked({ ...place, env: { ...request.env, ...env } }, values);
      // A plugin is code, which may decide differently each time.
      if (inputs !== undefined && !hasPlugins) remember(inputs, { providers, model });
    }
    return { args: request.args, env };
  },

  /** The desktop app and the editor extensions read the same file. */
  async connect(place, routeTo) {
    const global = { ...place, env: { ...place.env, OPENCODE_DISABLE_PROJECT_CONFIG: 'true' } };
    const { providers } = await askAbout(global);
    const files = globalFiles(place);
    const file = files.findLast(isFile) ?? files[1];
    const endpoints = providers.flatMap((provider) => provider.endpoints);
    return (await routeAll(endpoints, routeTo)).map(([key, value]) => ({ file, format: 'json', key, value }));
  },

  caveat:
    'A provider that you add later, or that a project defines, is NOT routed. Connect again, or use `gatehouse run`.',
};

async function answersOf(place: AgentPlace): Promise<Answers & { hasPlugins: boolean }> {
  const { config, providers } = await askAbout(place);
  const hasPlugins = listOf(config['plugin']).length > 0 && !hasFlag(place.args, '--pure');
  return { providers, model: stringOf(config['model']), hasPlugins };
}

/** With its provider off, opencode would pick another model, and send the code to another host. */
function refuseFallback(providers: Provider[], model: string | undefined): void {
  const chosen = providers.find(({ id }) => model?.startsWith(`${id}/`));
  const { id, obstacle } = chosen ?? providers.find((provider) => provider.obstacle) ?? {};
  if (!obstacle) return;
  const fix = `Name a model of another provider with --model${chosen ? '' : `, or add ${id} to disabled_providers`}`;
  throw cannotRoute(TITLE, `it ${chosen ? 'would' : 'may'} use the provider ${id}, and ${obstacle}`, fix);
}

async function refuseOutranked(place: AgentPlace, values: [string[], unknown][]): Promise<void> {
  const config = await resolvedConfig(place);
  const [lost] = values.find(([key, value]) => JSON.stringify(valueAt(config, key)) !== JSON.stringify(value)) ?? [];
  if (!lost) return;
  const cause = `managed settings or a plugin set ${lost.join('.')}, and outrank Gatehouse`;
  throw cannotRoute(TITLE, cause, 'Ask whoever manages them, or pass --pure to run without plugins');
}

function projectFolder({ args, folder }: Place): string {
  const operand = firstOperand(args, VALUED_OPTIONS) ?? '';
  const path = resolve(folder, lastOption(args, '--dir') ?? (SUBCOMMANDS.includes(operand) ? '' : operand));
  return existsSync(path) && statSync(path).isDirectory() ? path : folder;
}

function contentOf({ env }: Place): JsonObject {
  try {
    return json.parse(env[CONTENT] ?? '');
  } catch (error) {
    throw new GatehouseError('invalid', `${CONTENT} is not valid JSON: ${messageOf(error)}.`);
  }
}

/** Only to name the file that sets something: the values are opencode's own. */
function localLayers(place: Place): Layer[] {
  return [
    ...configFiles(place).map((file) => readSettings(file, 'json')),
    { source: CONTENT, values: contentOf(place) },
  ];
}
