import type { Endpoints } from '../contract/api.ts';
import { Client } from '../contract/client.ts';
import { GatehouseError } from '../contract/errors.ts';
import { findEndpoints } from '../home/discovery.ts';
import { currentHome } from '../home/paths.ts';
import { askPassphrase } from './prompts.ts';
import { quickFetch } from './quick-fetch.ts';

export function notRunning(): GatehouseError {
  return new GatehouseError(
    'unavailable',
    `Gatehouse is not running for ${currentHome().root}. Start it with \`gatehouse open\` or \`gatehouse serve\`.`,
  );
}

export function clientFor(endpoints: Endpoints): Client {
  return new Client({ ...endpoints, askPassphrase, jsonFetch: quickFetch });
}

/** A client of whichever service owns the home. */
export function connect(): Client {
  const endpoints = findEndpoints(currentHome());
  if (!endpoints) throw notRunning();
  return clientFor(endpoints);
}
