import { join, resolve } from 'node:path';
import { ancestorsOf } from '../home/repository.ts';
import { readIfPresent } from '../home/files.ts';
import { routedVariables, type Endpoint } from './endpoint.ts';
import { cannotRoute, noProxyForLoopback, type Launch, type LaunchRequest, type Place } from './launch.ts';
import { findOptions, lastOption } from './options.ts';
import { isFile, readSettings, userHome } from './settings/files.ts';
import { ENVIRONMENT } from './settings/layers.ts';

/** Per provider: the official SDK's variable, then LiteLLM's, which Aider uses. Each has the path that it expects. */
const VARIABLES: Record<string, Record<string, string>> = {
  anthropic: { ANTHROPIC_BASE_URL: '', ANTHROPIC_API_BASE: '' },
  openai: { OPENAI_BASE_URL: '/v1', OPENAI_API_BASE: '/v1' },
  gemini: { GOOGLE_GEMINI_BASE_URL: '', GEMINI_API_BASE: '/v1beta' },
  openrouter: { OPENROUTER_BASE_URL: '/v1', OPENROUTER_API_BASE: '/v1' },
  ollama: { OLLAMA_HOST: '', OLLAMA_API_BASE: '' },
};
const NAMES = Object.values(VARIABLES).flatMap(Object.keys);

/** For any program built on the providers' SDKs. One that ignores their variables is not routed. */
export async function launchAnything(name: string, request: LaunchRequest): Promise<Launch> {
  if (/^cursor(-agent)?$/.test(name)) {
    throw cannotRoute('Cursor', 'its own servers call the model', 'No local proxy can guard it');
  }
  if (name === 'aider') refuseAiderSettings(request);
  else refuseEnvFile(name, request);
  const variables = await routedVariables(endpointsIn(request.env), request.routeTo);
  return { args: request.args, env: { ...variables, ...noProxyForLoopback(request.env) } };
}

function endpointsIn(env: NodeJS.ProcessEnv): Endpoint[] {
  return Object.entries(VARIABLES).flatMap(([provider, versions]) =>
    Object.entries(versions).map(([name, version]) => {
      // The key that goes with a gateway must reach that gateway under either spelling.
      const from = [name, ...Object.keys(versions)].find((each) => env[each]?.trim()) ?? name;
      const given = from === 'OLLAMA_HOST' ? ollamaUrl(env[from]) : env[from];
      const url = versions[from] === version ? given : given?.replace(/(\/v1beta)?\/*$/, version);
      return { key: [name], provider, version, url, source: ENVIRONMENT };
    }),
  );
}

/** Ollama takes a bare host, with or without a port. */
function ollamaUrl(host: string | undefined): string | undefined {
  return !host || host.includes('://') ? host : `http://${host}${/:\d+$/.test(host) ? '' : ':11434'}`;
}

/** Whether the program reads that file is unknown, so either choice of upstream could be the wrong host. */
function refuseEnvFile(program: string, { env, folder }: Place): void {
  const file = ancestorsOf(folder)
    .map((each) => join(each, '.env'))
    .find(isFile);
  if (!file) return;
  const { values } = readSettings(file, 'dotenv');
  const name = NAMES.find((each) => values[each] && !env[each]);
  if (name) {
    const cause = `${file} sets ${name}, and Gatehouse cannot tell whether the program reads it`;
    throw cannotRoute(program, cause, `Export ${name} with the URL that you want as the upstream`);
  }
}

/** All of these beat the environment. */
function refuseAiderSettings({ args, env, folder }: Place): void {
  const repository = ancestorsOf(folder).find((each) => isFile(join(each, '.git', 'HEAD'))) ?? folder;
  const files = (name: string, given: string | undefined): string[] => [
    ...[userHome(env), repository, folder].map((each) => join(each, name)),
    ...(given ? [resolve(folder, given)] : []),
  ];
  const setsUrl = new RegExp(`^[^#\\n]*(openai-api-base *:|(${NAMES.join('|')}) *=)`, 'm');
  const source =
    [
      ...files('.env', lastOption(args, '--env-file')),
      ...files('.aider.conf.yml', lastOption(args, '-c', '--config')),
    ].find((file) => isFile(file) && setsUrl.test(String(readIfPresent(file)))) ??
    (lastOption(args, '--openai-api-base') && '--openai-api-base') ??
    (findOptions(args, '--set-env').some(({ value }) => setsUrl.test(value)) ? '--set-env' : undefined) ??
    (env['AIDER_OPENAI_API_BASE'] && 'AIDER_OPENAI_API_BASE');
  if (source) {
    const fix = 'Remove it there and export it, as OPENAI_API_BASE for example: it then becomes the upstream';
    throw cannotRoute('Aider', `${source} sets a base URL that beats ours`, fix);
  }
}
