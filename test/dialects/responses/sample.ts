import { responses } from '../../../src-main/dialects/responses/dialect.ts';
import { event } from '../anthropic/sample.ts';
import type { DialectSample, Part } from '../samples.ts';
import { inFragments } from '../support.ts';

const USAGE = { input_tokens: 3, output_tokens: 5 };

export const about = (index: number, type: string, fields: object) =>
  event({ type: `response.${type}`, output_index: index, ...fields });
export const added = (index: number, item: unknown) => about(index, 'output_item.added', { item });
export const done = (index: number, item: unknown) => about(index, 'output_item.done', { item });
export const CREATED = event({ type: 'response.created', response: { id: 'resp_1', output: [] } });
export const completed = (...output: unknown[]) =>
  event({ type: 'response.completed', response: { output, usage: USAGE } });

function outputOf(part: Part, index: number) {
  if (part.kind === 'other') return { item: { type: 'hologram', shape: 'cube' }, empty: {}, events: [] };
  if (part.kind === 'tool_call') {
    const json = JSON.stringify(part.input);
    return {
      item: { type: 'function_call', call_id: `call${index}`, name: part.name, arguments: json },
      empty: { arguments: '' },
      events: [
        ...inFragments(part.input).map((delta) => about(index, 'function_call_arguments.delta', { delta })),
        about(index, 'function_call_arguments.done', { arguments: json }),
      ],
    };
  }
  const text = part.fragments.join('');
  const [type, list, partType, partEvent, textEvent] =
    part.kind === 'thinking'
      ? ['reasoning', 'summary', 'summary_text', 'reasoning_summary_part', 'reasoning_summary_text']
      : ['message', 'content', 'output_text', 'content_part', 'output_text'];
  return {
    item: { type, role: type === 'message' ? 'assistant' : undefined, [list]: [{ type: partType, text }] },
    empty: { [list]: [] },
    events: [
      about(index, `${partEvent}.added`, { part: { type: partType, text: '' } }),
      ...part.fragments.map((delta) => about(index, `${textEvent}.delta`, { delta })),
      about(index, `${textEvent}.done`, { text }),
      about(index, `${partEvent}.done`, { part: { type: partType, text } }),
    ],
  };
}

const itemsOf = (parts: Part[]) => parts.map((part, index) => outputOf(part, index).item);

export const responsesSample: DialectSample = {
  name: 'OpenAI Responses',
  dialect: responses,
  path: '/v1/responses',
  keys: `type role content text summary input output name namespace id call_id item_id arguments tools instructions item
    response output_index content_index delta part action usage error toString __proto__`.split(/\s+/),
  words:
    `user assistant developer message reasoning output_text input_file function_call custom_tool_call mcp_call x_call
    web_search_call function_call_output additional_tools namespace response.output_item.added response.output_item.done
    response.output_text.delta response.shell_call_command.delta response.completed response.failed`.split(/\s+/),
  request(prompt, parts, output) {
    const results = parts.flatMap(({ kind }, index) =>
      kind === 'tool_call' ? [{ type: 'function_call_output', call_id: `call${index}`, output }] : [],
    );
    return { model: 'gpt-test', input: [{ role: 'user', content: prompt }, ...itemsOf(parts), ...results] };
  },
  whole: (parts) => ({ object: 'response', output: itemsOf(parts), usage: USAGE }),
  stream: (parts) => [
    { wire: CREATED },
    ...parts.flatMap((part, index) => {
      const { item, empty, events } = outputOf(part, index);
      return [added(index, { ...item, ...empty }), ...events, done(index, item)].map((wire) => ({ wire, part }));
    }),
    { wire: completed(...itemsOf(parts)) },
  ],
  event,
};
