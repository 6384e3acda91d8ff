import { expect } from 'vitest';
import type { Choice } from '../../src-main/contract/asking.ts';
import type { Client } from '../../src-main/contract/client.ts';
import { STREAM } from '../proxy/support.ts';
import { prompt } from '../support/gatehouse.ts';
import type { Reply } from '../support/mock-provider.ts';
import { FORBIDDEN, pinProbe, type ProbeOptions } from '../support/probe.ts';

interface Service {
  client: Client;
  home: string;
}

export const COMMAND = `echo ${FORBIDDEN}`;

/** By default the probe reads everything at both stages, and so sees an allowed call again in the history. */
export async function armAsking(gatehouse: Service, options: ProbeOptions = {}) {
  await gatehouse.client.setConfig('askMe', 'on');
  return pinProbe(gatehouse, { armed: true, ...options });
}

export async function openQuestions({ client }: Pick<Service, 'client'>, count = 1, timeout = 10_000) {
  await expect.poll(client.asking.questions, { interval: timeout / 400, timeout }).toHaveLength(count);
  return client.asking.questions();
}

/** Answers the one question that `pending` raises, and gives what it then comes to. */
export async function answered<Result>(gatehouse: Pick<Service, 'client'>, choice: Choice, pending: Promise<Result>) {
  const [{ id }] = await openQuestions(gatehouse);
  await gatehouse.client.asking.answer(id, choice);
  return pending;
}

export const streaming = (stream: string): Reply => ({
  handle: (response) => response.writeHead(200, STREAM).end(stream),
});

export const inSession = (id: string, more = {}) => ({ headers: { 'x-claude-code-session-id': id, ...more } });

/** A request whose messages alternate between the user and the model. */
export const conversation = (...contents: unknown[]) =>
  prompt('', { messages: contents.map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content })) });

export const callAndResult = (id: string, command: string, result = 'fine') => [
  [{ type: 'tool_use', id, name: 'Bash', input: { command } }],
  [{ type: 'tool_result', tool_use_id: id, content: result }],
];
