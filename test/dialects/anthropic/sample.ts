import { anthropic } from '../../../src-main/dialects/anthropic/dialect.ts';
import type { DialectSample, Part } from '../samples.ts';
import { inFragments } from '../support.ts';

export const event = (data) =>
  `event: ${JSON.stringify(data?.type ?? '').slice(1, -1)}\ndata: ${JSON.stringify(data)}\n\n`;
export const start = (index: unknown, block: unknown) =>
  event({ type: 'content_block_start', index, content_block: block });
export const delta = (index: unknown, change: unknown) => event({ type: 'content_block_delta', index, delta: change });
export const stop = (index: unknown) => event({ type: 'content_block_stop', index });
export const textDelta = (text: string) => ({ type: 'text_delta', text });
export const inputDelta = (json: string) => ({ type: 'input_json_delta', partial_json: json });

const USAGE = { input_tokens: 3, output_tokens: 5 };
export const OPENING = event({ type: 'message_start', message: { role: 'assistant', content: [], usage: USAGE } });
export const CLOSING = event({ type: 'message_delta', delta: {}, usage: USAGE }) + event({ type: 'message_stop' });

function blockOf(part: Part, index: number) {
  if (part.kind === 'other') return { whole: { type: 'hologram', shape: 'cube' }, empty: {}, deltas: [] };
  if (part.kind === 'tool_call') {
    return {
      whole: { type: 'tool_use', id: `call${index}`, name: part.name, input: part.input },
      empty: { input: {} },
      deltas: inFragments(part.input).map(inputDelta),
    };
  }
  const type = part.kind === 'thinking' ? 'thinking' : 'text';
  return {
    whole: { type, [type]: part.fragments.join('') },
    empty: { [type]: '' },
    deltas: part.fragments.map((fragment) => ({ type: `${type}_delta`, [type]: fragment })),
  };
}

const contentOf = (parts: Part[]) => parts.map((part, index) => blockOf(part, index).whole);

export const anthropicSample: DialectSample = {
  name: 'Anthropic Messages',
  dialect: anthropic,
  path: '/v1/messages',
  keys: `type role content text thinking input name id tool_use_id source data title messages system tools metadata user_id
    message index content_block delta partial_json usage input_tokens toString __proto__`.split(/\s+/),
  words: `user assistant text thinking image document content search_result tool_use server_tool_use tool_result x_call
    message_start content_block_start content_block_delta content_block_stop message_delta message_stop error
    text_delta thinking_delta input_json_delta`.split(/\s+/),
  request(prompt, parts, result) {
    const results = parts.flatMap(({ kind }, index) =>
      kind === 'tool_call' ? [{ type: 'tool_result', tool_use_id: `call${index}`, content: result }] : [],
    );
    const messages = [
      { role: 'user', content: prompt },
      { role: 'assistant', content: contentOf(parts) },
      { role: 'user', content: results },
    ];
    return { model: 'claude-test', messages };
  },
  whole: (parts) => ({ type: 'message', role: 'assistant', content: contentOf(parts), usage: USAGE }),
  stream: (parts) => [
    { wire: OPENING },
    ...parts.flatMap((part, index) => {
      const { whole, empty, deltas } = blockOf(part, index);
      const events = [start(index, { ...whole, ...empty }), ...deltas.map((each) => delta(index, each)), stop(index)];
      return events.map((wire) => ({ wire, part }));
    }),
    { wire: CLOSING },
  ],
  event,
};
