import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createParser } from 'eventsource-parser';
import { onTestFinished } from 'vitest';
import { Client } from '../../src-main/contract/client.ts';
import { TIMING, type Timing } from '../../src-main/exchange/context.ts';
import { homeAt } from '../../src-main/home/paths.ts';
import type { ServiceOptions, startService } from '../../src-main/service.ts';
import { anthropicSample } from '../dialects/anthropic/sample.ts';
import { CLI, scratchFolder } from '../support/gatehouse.ts';
import { send, type Received, type SendOptions } from '../support/http.ts';
import { startProvider, type Json, type Script } from '../support/mock-provider.ts';
import { READS_CALLS } from '../support/probe.ts';

export const HOLDS_CALLS = { armed: true, manifest: { guardrails: READS_CALLS } };
export const HOLDS_ALL = { armed: true };

/** The built service in this process, where its deadlines can be shortened. */
export async function startTimed(timing: Partial<Timing>, script: Script, approver?: ServiceOptions['approver']) {
  const built: { startService: typeof startService } = await import(pathToFileURL(join(CLI, '..', 'service.js')).href);
  const home = join(scratchFolder(), 'home');
  const provider = await startProvider({ script });
  onTestFinished(() => provider.close());
  const service = await built.startService({ home: homeAt(home), port: 0, timing: { ...TIMING, ...timing }, approver });
  onTestFinished(() => service.stop());

  const client = new Client(service.endpoints);
  for (const name of Object.keys((await client.policy()).providers)) await client.setProvider(name, provider.url);
  return {
    home,
    client,
    provider,
    endpoints: service.endpoints,
    stop: () => service.stop(),
    send: (body: unknown, options?: SendOptions) =>
      send(`${service.endpoints.proxy}/claude/anthropic/v1/messages`, body, options),
    /** Of the only exchange. */
    detail: async () => client.exchange((await client.exchanges())[0].id),
  };
}

export function eventsOf({ text }: Received): Json[] {
  const events: Json[] = [];
  createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) }).feed(text);
  return events;
}

/** Our message, whether it came as an HTTP error or ended a stream. */
export function stopOf(received: Received): string | undefined {
  const { error } = (received.status === 400 ? JSON.parse(received.text) : eventsOf(received).at(-1)) ?? {};
  return error?.type === 'policy_blocked' ? error.message : undefined;
}

const partsOf = (commands: string[]) => [
  { kind: 'assistant_message' as const, fragments: ['On ', 'it'] },
  ...commands.map((command) => ({ kind: 'tool_call' as const, name: 'Bash', input: { command } })),
];

/** A reply that says "On it" and makes a call for each command. */
export const streamCalling = (...commands: string[]) =>
  anthropicSample
    .stream(partsOf(commands))
    .map(({ wire }) => wire)
    .join('');
export const wholeCalling = (...commands: string[]) => JSON.stringify(anthropicSample.whole(partsOf(commands)));
