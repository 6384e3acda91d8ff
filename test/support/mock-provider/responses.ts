import { list, namedEvent, split, staged } from './frames.ts';
import { USAGE, type Content, type Frame, type FrameStage, type Json, type Protocol, type ToolCall } from './types.ts';

interface Output {
  stage: FrameStage;
  item: Json;
  /** The fields that are still empty when the item is added. */
  empty: object;
  events: object[];
}

const toolNames = (tools: unknown): string[] =>
  list(tools).flatMap((tool) => (tool?.tools ? toolNames(tool.tools) : (tool?.name ?? tool?.type)));

export const responses: Protocol = {
  name: 'responses',
  route: /\/responses$/,
  // Tools may be declared at the top level or inside an input item.
  tools: (body) => [body, ...list(body.input)].flatMap((holder) => toolNames(holder?.tools)),
  hasToolResult: (body) =>
    String(list(body.input).findLast((item) => item?.role !== 'developer')?.type).endsWith('_call_output'),
  encode: namedEvent,
  build(id, { body }, content) {
    const outputs = outputsOf(id, content);
    const head = { id: `resp_${id}`, object: 'response', created_at: 1700000000, model: body.model };
    const pending = { ...head, status: 'in_progress', output: [], usage: null };
    const usage = {
      input_tokens: USAGE.input,
      input_tokens_details: { cached_tokens: 0 },
      output_tokens: USAGE.output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: USAGE.input + USAGE.output,
    };
    const whole = { ...head, status: 'completed', output: outputs.map(({ item }) => item), usage };
    const frames = [
      ...staged(
        'start',
        { type: 'response.created', response: pending },
        { type: 'response.in_progress', response: pending },
      ),
      ...outputs.flatMap(framesOf),
      ...staged('end', { type: 'response.completed', response: whole }),
    ];
    frames.forEach((frame, number) => (frame.data.sequence_number = number));
    return { whole, frames };
  },
};

function outputsOf(id: string, { thinking, text, tool, deltas }: Content): Output[] {
  return [
    ...(thinking ? [reasoning(id, thinking)] : []),
    ...(text ? [message(id, text, deltas)] : []),
    ...(tool ? [call(id, tool)] : []),
  ];
}

function reasoning(id: string, text: string): Output {
  const part = { type: 'summary_text', text };
  return {
    stage: 'thinking',
    item: { id: `rs_${id}`, type: 'reasoning', summary: [part], encrypted_content: 'c2VhbGVk' },
    empty: { summary: [] },
    events: partEvents('reasoning_summary_part', 'reasoning_summary_text', part, { summary_index: 0 }),
  };
}

function message(id: string, text: string, deltas?: number): Output {
  const part = { type: 'output_text', text, annotations: [] };
  return {
    stage: 'text',
    item: { id: `msg_${id}`, type: 'message', role: 'assistant', status: 'completed', content: [part] },
    empty: { content: [] },
    events: partEvents('content_part', 'output_text', part, { content_index: 0 }, deltas),
  };
}

function partEvents(
  partName: string,
  textName: string,
  part: { text: string },
  position: object,
  deltas?: number,
): object[] {
  return [
    { type: `response.${partName}.added`, part: { ...part, text: '' } },
    ...split(part.text, deltas).map((delta) => ({ type: `response.${textName}.delta`, delta })),
    { type: `response.${textName}.done`, text: part.text },
    { type: `response.${partName}.done`, part },
  ].map((event) => ({ ...event, ...position }));
}

function call(id: string, { name, namespace, args, input }: ToolCall): Output {
  const [type, prefix, field, value] =
    input === undefined
      ? ['function_call', 'fc', 'arguments', JSON.stringify(args)]
      : ['custom_tool_call', 'ctc', 'input', input];
  return {
    stage: 'tool',
    item: { id: `${prefix}_${id}`, type, status: 'completed', call_id: `call_${id}`, name, namespace, [field]: value },
    empty: { [field]: '' },
    events: [
      ...split(value).map((delta) => ({ type: `response.${type}_${field}.delta`, delta })),
      { type: `response.${type}_${field}.done`, [field]: value },
    ],
  };
}

function framesOf({ stage, item, empty, events }: Output, output_index: number): Frame[] {
  return staged(
    stage,
    { type: 'response.output_item.added', output_index, item: { ...item, ...empty, status: 'in_progress' } },
    ...events.map((event) => ({ ...event, item_id: item.id, output_index })),
    { type: 'response.output_item.done', output_index, item },
  );
}
