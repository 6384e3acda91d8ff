import { GatehouseError, messageOf } from '../contract/errors.ts';

/** Where and how an agent is started, which decides the settings that it reads. */
export interface Place {
  args: string[];
  env: NodeJS.ProcessEnv;
  folder: string;
}

/**
 * The base URL that leads through Gatehouse to a built-in provider, or to `customUrl` where the
 * user has pointed the agent elsewhere: their key must not go to another host than before.
 */
export type RouteTo = (provider: string, customUrl: string | undefined) => Promise<string>;

/** What is known about one launch of an agent. */
export interface LaunchRequest extends Place {
  routeTo: RouteTo;
  /** Writes a file that only the user can read, for the life of this launch, and gives its path. */
  scratchFile(name: string, content: string): string;
  /** Tells the user what a launch that takes seconds is waiting for. */
  onWait?: (what: string) => void;
}

export interface Launch {
  args: string[];
  /** Laid over the user's environment. */
  env: Record<string, string>;
  /** The agent would not work with a base URL. Where Gatehouse cannot be its HTTPS proxy instead, this is thrown. */
  onlyAsProxy?: GatehouseError | undefined;
}

/** Routes one launch through the proxy, and edits none of the user's files. */
export type Launcher = (request: LaunchRequest) => Promise<Launch>;

/** Agents send even a loopback address through `HTTP_PROXY`, unless they are told not to. */
export function noProxyForLoopback(env: NodeJS.ProcessEnv): Record<string, string> {
  const before = [env['no_proxy'], env['NO_PROXY']].flatMap((list) => list?.split(/[\s,]+/) ?? []).filter(Boolean);
  const hosts = before.includes('*') ? '*' : [...new Set([...before, '127.0.0.1', 'localhost'])].join(',');
  return { NO_PROXY: hosts, no_proxy: hosts };
}

/** The alternative would be an agent that looks guarded and is not. */
export function cannotRoute(agent: string, cause: string, fix: string): GatehouseError {
  return new GatehouseError('conflict', `Cannot route ${agent}: ${cause}. ${fix}.`);
}

/** A `TypeError` is about the arguments: on Windows, none with a line break can pass through a .cmd file. */
export function cannotStart(error: unknown): GatehouseError {
  return error instanceof TypeError
    ? new GatehouseError('invalid', `${error.message}. Pipe the prompt in instead.`)
    : new GatehouseError('not_found', `${messageOf(error)}. Check that it is installed, and on your PATH.`);
}
