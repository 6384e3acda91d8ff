import { randomUUID } from 'node:crypto';
import { CUE_HEADER, type Block, type DemoProvider } from './provider.ts';
import type { Story, Turn } from './story.ts';

const CHARACTERS_PER_TOKEN = 4;
/** Roughly what a real agent's system prompt and tools come to. Ours are cut short. */
const PREAMBLE_TOKENS = 14_000;
const SMALL_MODEL = 'claude-haiku-4-5';

const AGENTS = {
  claude: { userAgent: 'claude-cli (demo)', sessionHeader: 'x-claude-code-session-id' },
  opencode: { userAgent: 'opencode (demo)', sessionHeader: 'x-opencode-session-id' },
};

const TOOLS = Object.entries({
  Bash: 'Runs a shell command.',
  Read: 'Reads a file.',
  Edit: 'Replaces text in a file.',
  Write: 'Writes a file.',
  Grep: 'Searches the files.',
  Task: 'Hands a task to a subagent.',
}).map(([name, description]) => ({ name, description, input_schema: { type: 'object' } }));

export interface Stagecraft {
  provider: DemoProvider;
  /** The agent's base URL at the proxy. */
  baseUrl: string;
  /** Waits between exchanges, and rejects once the demo is ending. */
  pause: () => Promise<void>;
}

interface Conversation {
  model: string;
  system: string;
  tools: object[];
  headers: Record<string, string>;
}

/** Plays the agent's part: it sends what the agent would, history and all, and only pretends to use tools. */
export async function play({ agent, repo, model, title, turns }: Story, stage: Stagecraft): Promise<void> {
  const headers = { 'user-agent': AGENTS[agent].userAgent, [AGENTS[agent].sessionHeader]: randomUUID() };
  const naming = { model: SMALL_MODEL, system: 'Generate a short title for this session.', tools: [], headers };
  await converse([{ prompt: turns[0]?.prompt, text: title }], naming, stage);
  const system = `You are a coding agent. You work in ${repo}, a TypeScript project. Keep changes small, and test them.`;
  await converse(turns, { model, system, tools: TOOLS, headers }, stage);
}

async function converse(turns: Turn[], conversation: Conversation, stage: Stagecraft): Promise<void> {
  const { model, system, tools, headers } = conversation;
  const messages: object[] = [];
  let cached = 0;
  for (const turn of turns) {
    if (turn.prompt !== undefined) messages.push({ role: 'user', content: turn.prompt });
    const callId = `toolu_${randomUUID().slice(0, 8)}`;
    const content = blocksOf(turn, callId);
    const read = tokensIn(messages) + (tools.length > 0 ? PREAMBLE_TOKENS : 0);
    const usage = {
      input_tokens: 4,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: read - cached,
      output_tokens: tokensIn(content),
    };
    cached = read;

    await stage.pause();
    const response = await fetch(`${stage.baseUrl}/v1/messages`, {
      method: 'POST',
      headers: {
        ...headers,
        'content-type': 'application/json',
        'anthropic-version': '2023-06-01',
        [CUE_HEADER]: stage.provider.prepare({ model, content, usage }),
      },
      body: JSON.stringify({ model, max_tokens: 32_000, stream: true, system, tools, messages }),
    });
    // A stopped exchange ends the conversation, as it would for a real agent.
    if (!(await response.text()).includes('message_stop')) return;

    if (turn.subagent) {
      const own = { ...headers, 'x-claude-code-agent-id': randomUUID().slice(0, 8) };
      await converse(turn.subagent, { ...conversation, model: SMALL_MODEL, headers: own }, stage);
    }
    messages.push({ role: 'assistant', content });
    if (turn.call) {
      messages.push({
        role: 'user',
        content: [{ type: 'tool_result', tool_use_id: callId, content: turn.call.result }],
      });
    }
  }
}

function blocksOf({ thinking, text, call }: Turn, id: string): Block[] {
  const blocks: Block[] = [];
  if (thinking !== undefined) blocks.push({ type: 'thinking', thinking, signature: 'demo' });
  if (text !== undefined) blocks.push({ type: 'text', text });
  if (call) blocks.push({ type: 'tool_use', id, name: call.name, input: call.input });
  return blocks;
}

function tokensIn(value: object): number {
  return Math.ceil(JSON.stringify(value).length / CHARACTERS_PER_TOKEN);
}
