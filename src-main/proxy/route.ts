import type { IncomingMessage } from 'node:http';
import { isName } from '../contract/names.ts';

export interface Route {
  agent: string;
  /** Ties the request to one launch of `gatehouse run`. */
  run: string | undefined;
  provider: string;
  /** The rest of the path, and the query. */
  target: string;
  /** Under `run --https-proxy`, where the agent sent it. `provider` then only labels it, and `target` is whole. */
  origin?: URL;
  /** A sample of the protection test. No path can spell this. */
  isTest?: boolean;
}

const assigned = new WeakMap<IncomingMessage, Route>();

/** For a request whose route follows from its connection, and not from its path. */
export function assignRoute(request: IncomingMessage, route: Route): void {
  assigned.set(request, route);
}

export function routeOf(request: IncomingMessage): Route | undefined {
  return assigned.get(request) ?? parseRoute(request.url ?? '/');
}

/** Reads `/<agent>[~<run>]/<provider>…`. */
export function parseRoute(url: string): Route | undefined {
  const match = /^\/([^/?~%]+)(?:(?:~|%7[eE])([^/?]+))?\/([^/?]+)(.*)$/s.exec(url);
  if (!match) return undefined;
  const [, agent = '', run, provider = '', target = ''] = match;
  const wellNamed = isName(agent) && isName(provider) && (run === undefined || isName(run));
  return wellNamed ? { agent, run, provider, target } : undefined;
}

export function withoutQuery(target: string): string {
  return target.split('?', 1)[0] ?? '';
}
