// Traffic that says where it belongs as Claude Code's does, without the agent.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DUMMY_KEY } from '../../support/claude.ts';
import type { MockExchange, Reply } from '../../support/mock-provider.ts';
import type { App } from './app.ts';
import type { Scene } from './scene.ts';

/** For `setScene`: the provider answers with what `say` put in the request. */
export const asAsked = ({ body }: MockExchange): Reply => body.metadata.reply;

interface Place {
  agent?: string;
  run?: string;
  session?: string;
  subagent?: string;
  parent?: string;
}

export function conversation({ endpoints }: Pick<App, 'endpoints'>, place: Place = {}) {
  const { agent = 'claude', run, session, subagent, parent } = place;
  const named = { 'session-id': session, 'agent-id': subagent, 'parent-agent-id': parent };
  const headers = Object.entries(named).flatMap(([name, value]) => (value ? [[`x-claude-code-${name}`, value]] : []));
  const messages: object[] = [];
  let call: string | undefined;

  async function post(path: string, body: object) {
    const response = await fetch(`${endpoints.proxy}/${agent}${run ? `~${run}` : ''}/anthropic/v1/${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'x-api-key': DUMMY_KEY, ...Object.fromEntries(headers) },
      body: JSON.stringify({ model: 'claude-sonnet-4-5', max_tokens: 64, ...body }),
    });
    return response.text();
  }

  return {
    /** A prompt, or after a tool call its result. */
    async say(text: string, reply: Reply = { text: 'Done.' }) {
      messages.push({
        role: 'user',
        content: call ? [{ type: 'tool_result', tool_use_id: call, content: text }] : text,
      });
      const { content = [] } = JSON.parse(await post('messages', { messages, metadata: { reply } }));
      messages.push({ role: 'assistant', content });
      call = content.find(({ type }) => type === 'tool_use')?.id;
    },
    stream: (content: string) => post('messages', { messages: [{ role: 'user', content }], stream: true }),
    /** A side call. */
    countTokens: (content: string) => post('messages/count_tokens', { messages: [{ role: 'user', content }] }),
  };
}

/** What `gatehouse run` does in a folder of this name before it starts the agent. */
export async function handOff(
  { client }: Pick<App, 'client'>,
  scene: Scene,
  repo: string,
  agent: string,
  task: string,
) {
  const folder = join(scene.work, repo);
  mkdirSync(folder, { recursive: true });
  const { run } = await client.startRun(agent, folder);
  const items = [{ kind: 'prompt' as const, content: task }];
  await client.submit({ stage: 'spawn.handoff', agent, run, headline: `Hand-off: ${task}`, items });
  return { agent, run, folder };
}
