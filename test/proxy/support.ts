import type { ServerResponse } from 'node:http';
import { startGatehouse, type GatehouseOptions } from '../support/gatehouse.ts';
import type { Received } from '../support/http.ts';
import type { Reply } from '../support/mock-provider.ts';

export const MIB = 1024 * 1024;
export const STREAM = { 'content-type': 'text/event-stream' };

/** A service whose provider gives, on any path, the reply that was last set. One can then serve a whole table. */
export async function startScripted(options: GatehouseOptions = {}) {
  let reply: Reply = { text: 'done' };
  const gatehouse = await startGatehouse({ ...options, script: () => reply, scriptAllPaths: true });
  return Object.assign(gatehouse, { willReply: (next: Reply) => void (reply = next) });
}

export const rawReply = (body: Buffer | string, headers = {}, status = 200): Reply => ({
  handle: (response: ServerResponse) => response.writeHead(status, headers).end(body),
});

export const errorOf = ({ text }: Received) => JSON.parse(text).error;

/** Something that a test waits for, in place of a sleep. */
export const signal = () => Promise.withResolvers<void>();
