// Conversations in Anthropic's format, sent through the real proxy to a mock that answers as each turn says.
import type { Usage } from '../../src-main/contract/exchange.ts';
import { send } from '../support/http.ts';
import type { Reply, Script } from '../support/mock-provider/types.ts';

export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

export const user = (...content: unknown[]) => ({ role: 'user', content: content.map(block) });
export const assistant = (...content: unknown[]) => ({ role: 'assistant', content: content.map(block) });
export const call = (id: string, name: string, input: object) => ({ type: 'tool_use', id, name, input });
export const result = (id: string, ...content: unknown[]) => ({
  type: 'tool_result',
  tool_use_id: id,
  content: content.map(block),
});
export const image = (data: string, type = 'image/png') => ({
  type: 'image',
  source: { type: 'base64', media_type: type, data },
});
export const tool = (name: string, description = `Does ${name}`) => ({ name, description, input_schema: {} });

const block = (part: unknown) => (typeof part === 'string' ? { type: 'text', text: part } : part);

export interface Turn {
  body?: object;
  headers?: Record<string, string>;
  path?: string;
  reply?: Reply;
  usage?: Partial<Usage>;
}

/** Give `script` to the mock provider, and `speaker(proxy)` sends turns of the session "s", one at a time. */
export function dialogue() {
  let next: Reply = {};
  const script: Script = () => next;
  const speaker =
    (proxy: string) =>
    (messages: unknown[], { body, headers, path = '/claude/anthropic/v1/messages', reply, usage }: Turn = {}) => {
      next = { text: 'Done.', ...reply, ...(usage && { edit: reporting(usage) }) };
      const request = { model: 'claude-sonnet-4-5', max_tokens: 100, stream: true, messages, ...body };
      return send(proxy + path, request, { headers: { 'x-claude-code-session-id': 's', ...headers } });
    };
  return { script, speaker };
}

function reporting({ input = 0, output = 0, cacheRead = 0, cacheWrite = 0 }: Partial<Usage>): Reply['edit'] {
  const usage = {
    input_tokens: input,
    output_tokens: output,
    cache_read_input_tokens: cacheRead,
    cache_creation_input_tokens: cacheWrite,
  };
  return (frames) => frames.map((frame) => (frame.data.usage ? { ...frame, data: { ...frame.data, usage } } : frame));
}
