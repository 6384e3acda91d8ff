import type { Endpoint } from './endpoint.ts';
import type { Launch, LaunchRequest, Place, RouteTo } from './launch.ts';
import type { FormatName } from './settings/files.ts';

export interface AgentPlace extends Place {
  /** The command that starts the agent, for asking it about itself. */
  program: string[];
}

/** One key of one of the user's files, as `connect` wants it. */
export interface Setting {
  file: string;
  format: FormatName;
  key: string[];
  value: string;
}

export interface Survey {
  endpoints: Endpoint[];
  /** Ways round the proxy that no base URL closes, each as a sentence. */
  gaps?: string[];
}

/** What Gatehouse knows of one agent. Each method throws `cannotRoute` rather than leave it unguarded. */
export interface Agent {
  title: string;
  /** Where it would send model traffic, if started in this place. */
  survey(place: AgentPlace): Promise<Survey>;
  launch(request: AgentPlace & LaunchRequest): Promise<Launch>;
  /** The settings that route it for good. */
  connect(place: AgentPlace, routeTo: RouteTo): Promise<Setting[]>;
  /** What a connection does not cover, which the user should know before agreeing to it. */
  caveat?: string;
}
