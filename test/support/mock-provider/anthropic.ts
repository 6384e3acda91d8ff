import { list, namedEvent, split } from './frames.ts';
import { USAGE, type Content, type Frame, type FrameStage, type Protocol } from './types.ts';

interface Block {
  stage: FrameStage;
  whole: object;
  /** The fields that are still empty when the block starts. */
  empty: object;
  deltas: object[];
}

export const anthropic: Protocol = {
  name: 'anthropic',
  route: /\/messages$/,
  tools: (body) => list(body.tools).map((tool) => tool?.name),
  hasToolResult(body) {
    const newest = list(body.messages).findLast((message) => message?.role === 'user');
    return list(newest?.content).some((block) => block?.type === 'tool_result');
  },
  encode: namedEvent,
  build(id, { body }, content) {
    const blocks = blocksOf(id, content);
    const head = { id: `msg_${id}`, type: 'message', role: 'assistant', model: body.model };
    const stop = { stop_reason: content.tool ? 'tool_use' : 'end_turn', stop_sequence: null };
    const usage = {
      input_tokens: USAGE.input,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      output_tokens: USAGE.output,
    };
    const opening = { ...head, content: [], stop_reason: null, stop_sequence: null };
    return {
      whole: { ...head, content: blocks.map((block) => block.whole), ...stop, usage },
      frames: [
        {
          stage: 'start',
          data: { type: 'message_start', message: { ...opening, usage: { ...usage, output_tokens: 1 } } },
        },
        ...blocks.flatMap(framesOf),
        { stage: 'end', data: { type: 'message_delta', delta: stop, usage } },
        { stage: 'end', data: { type: 'message_stop' } },
      ],
    };
  },
};

function blocksOf(id: string, { thinking, text, tool }: Content): Block[] {
  const blocks: Block[] = [];
  if (thinking) {
    const signature = Buffer.from(`signature of ${id}`).toString('base64');
    blocks.push({
      stage: 'thinking',
      whole: { type: 'thinking', thinking, signature },
      empty: { thinking: '', signature: '' },
      deltas: [
        ...split(thinking).map((part) => ({ type: 'thinking_delta', thinking: part })),
        { type: 'signature_delta', signature },
      ],
    });
  }
  if (text) {
    blocks.push({
      stage: 'text',
      whole: { type: 'text', text },
      empty: { text: '' },
      deltas: split(text).map((part) => ({ type: 'text_delta', text: part })),
    });
  }
  if (tool) {
    blocks.push({
      stage: 'tool',
      whole: { type: 'tool_use', id: `toolu_${id}`, name: tool.name, input: tool.args },
      empty: { input: {} },
      deltas: split(JSON.stringify(tool.args)).map((part) => ({ type: 'input_json_delta', partial_json: part })),
    });
  }
  return blocks;
}

function framesOf({ stage, whole, empty, deltas }: Block, index: number): Frame[] {
  return [
    { type: 'content_block_start', index, content_block: { ...whole, ...empty } },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ].map((data) => ({ stage, data }));
}
