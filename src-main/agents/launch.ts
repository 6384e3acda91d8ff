/** What is known about one launch of an agent. */
export interface LaunchRequest {
  args: string[];
  env: NodeJS.ProcessEnv;
  folder: string;
  /**
   * The base URL that leads through Gatehouse to a built-in provider, or to `customUrl` where the
   * user has pointed the agent elsewhere: their key must not go to another host than before.
   */
  routeTo(provider: string, customUrl: string | undefined): Promise<string>;
  /** Writes a file that only the user can read, for the life of this launch, and gives its path. */
  scratchFile(name: string, content: string): string;
}

export interface Launch {
  args: string[];
  /** Laid over the user's environment. */
  env: Record<string, string>;
}

/** Routes one launch through the proxy, and edits none of the user's files. */
export type Launcher = (request: LaunchRequest) => Promise<Launch>;

/** Agents send even a loopback address through `HTTP_PROXY`, unless they are told not to. */
export function noProxyForLoopback(env: NodeJS.ProcessEnv): Record<string, string> {
  const before = env['no_proxy'] || env['NO_PROXY'];
  const hosts = before === '*' ? before : [before, '127.0.0.1', 'localhost'].filter(Boolean).join(',');
  return { NO_PROXY: hosts, no_proxy: hosts };
}
