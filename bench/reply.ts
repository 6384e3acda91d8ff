// The model's side of a turn: some text, then a tool call, in 67 events unless more are asked for.
import { split } from '../test/support/mock-provider/frames.ts';

export const MODEL = 'claude-sonnet-4-5';
const INPUT_DELTAS = 20;

export interface Answer {
  text: string;
  call: { type: 'tool_use'; id: string; name: string; input: object };
  /** In how many events the text streams. */
  deltas?: number;
}

export function eventsOf({ text, call, deltas = 40 }: Answer): string[] {
  const usage = { input_tokens: 120, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 1 };
  const id = call.id.replace('toolu', 'msg');
  const message = { id, type: 'message', role: 'assistant', model: MODEL, content: [], stop_reason: null, usage };
  const words = split(text, deltas).map((part) => ({ type: 'text_delta', text: part }));
  const input = split(JSON.stringify(call.input), INPUT_DELTAS).map((part) => ({
    type: 'input_json_delta',
    partial_json: part,
  }));
  return [
    event('message_start', { message }),
    ...block(0, { type: 'text', text: '' }, words),
    ...block(1, { ...call, input: {} }, input),
    event('message_delta', { delta: { stop_reason: 'tool_use', stop_sequence: null }, usage: { output_tokens: 90 } }),
    event('message_stop', {}),
  ];
}

function block(index: number, start: object, deltas: object[]): string[] {
  return [
    event('content_block_start', { index, content_block: start }),
    ...deltas.map((delta) => event('content_block_delta', { index, delta })),
    event('content_block_stop', { index }),
  ];
}

function event(type: string, fields: object): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}
