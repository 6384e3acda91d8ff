// One conversation in each wire format, in the shape that the format's agent gives it.
import { chat } from '../test/support/mock-provider/chat.ts';
import { gemini } from '../test/support/mock-provider/gemini.ts';
import { responses } from '../test/support/mock-provider/responses.ts';
import type { Protocol } from '../test/support/mock-provider/types.ts';
import { eventsOf, MODEL, type Answer } from './reply.ts';

const CACHE_MARKER = { cache_control: { type: 'ephemeral' } };
const PARAMETERS = { type: 'object', properties: { file_path: { type: 'string' } }, required: ['file_path'] };

export interface Preamble {
  system: string;
  tools: { name: string; description: string }[];
}

export interface Dialect {
  path: string;
  /** A prompt, or the result of the call that was made before it. */
  input: (text: string, answering: Answer | undefined, newest: boolean) => object;
  output: (answer: Answer) => object[];
  request: (history: object[], preamble: Preamble) => object;
  events: (answer: Answer) => string[];
}

/** `messages` comes first and the cache marker moves, so new bytes land mid-body and old ones change. */
const anthropic: Dialect = {
  path: '/v1/messages?beta=true',
  input(text, answering, newest) {
    const block = answering
      ? { tool_use_id: answering.call.id, type: 'tool_result', content: text }
      : { type: 'text', text };
    return { role: 'user', content: [{ ...block, ...(newest && CACHE_MARKER) }] };
  },
  output: ({ text, call }) => [{ role: 'assistant', content: [{ type: 'text', text }, call] }],
  request: (messages, { system, tools }) => ({
    model: MODEL,
    messages,
    system: [{ type: 'text', text: system, ...CACHE_MARKER }],
    tools: tools.map((tool) => ({ ...tool, input_schema: PARAMETERS })),
    metadata: { user_id: JSON.stringify({ session_id: '5c1f0a52-7b0e-4a57-9d3c-2f6e8b41c7aa' }) },
    max_tokens: 32_000,
    stream: true,
  }),
  events: eventsOf,
};

export const DIALECTS = {
  anthropic,
  responses: {
    path: '/v1/responses',
    input: (text, answering) =>
      answering
        ? { type: 'function_call_output', call_id: answering.call.id, output: text }
        : { type: 'message', role: 'user', content: [{ type: 'input_text', text }] },
    output: ({ text, call }) => [
      { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] },
      { type: 'function_call', call_id: call.id, name: call.name, arguments: JSON.stringify(call.input) },
    ],
    request: (input, { system, tools }) => ({
      model: 'gpt-5',
      instructions: system,
      input,
      tools: tools.map((tool) => ({ type: 'function', ...tool, parameters: PARAMETERS })),
      stream: true,
    }),
    events: (answer) => eventsIn(responses, answer),
  },
  chat: {
    path: '/v1/chat/completions',
    input: (content, answering) =>
      answering ? { role: 'tool', tool_call_id: answering.call.id, content } : { role: 'user', content },
    output: ({ text, call: { id, name, input } }) => [
      {
        role: 'assistant',
        content: text,
        tool_calls: [{ id, type: 'function', function: { name, arguments: JSON.stringify(input) } }],
      },
    ],
    request: (history, { system, tools }) => ({
      model: 'gpt-5',
      messages: [{ role: 'system', content: system }, ...history],
      tools: tools.map((tool) => ({ type: 'function', function: { ...tool, parameters: PARAMETERS } })),
      stream: true,
    }),
    events: (answer) => eventsIn(chat, answer),
  },
  gemini: {
    path: '/v1beta/models/gemini-2.5-pro:streamGenerateContent?alt=sse',
    input: (text, answering) => ({
      role: 'user',
      parts: [
        answering
          ? { functionResponse: { id: answering.call.id, name: 'Read', response: { output: text } } }
          : { text },
      ],
    }),
    output: ({ text, call: { id, name, input } }) => [
      { role: 'model', parts: [{ text }, { functionCall: { id, name, args: input } }] },
    ],
    request: (contents, { system, tools }) => ({
      contents,
      systemInstruction: { role: 'user', parts: [{ text: system }] },
      tools: [{ functionDeclarations: tools.map((tool) => ({ ...tool, parametersJsonSchema: PARAMETERS })) }],
    }),
    events: (answer) => eventsIn(gemini, answer),
  },
} satisfies Record<string, Dialect>;

function eventsIn(protocol: Protocol, { text, call, deltas = 60 }: Answer): string[] {
  const content = { text, deltas, tool: { name: call.name, args: call.input } };
  const { frames } = protocol.build(call.id, { body: { model: 'a-model' }, path: '' }, content);
  return frames.map(({ data }) => protocol.encode(data));
}
