import { countOf, objectOf, tryParseJson } from '../../outline/json.ts';
import { namedEvent, type ServerEvent } from '../event-stream.ts';

const EMPTY_MESSAGE = {
  id: 'msg_gatehouse',
  type: 'message',
  role: 'assistant',
  model: 'gatehouse',
  content: [],
  stop_reason: null,
  stop_sequence: null,
  usage: { input_tokens: 0, output_tokens: 0 },
};

/** On any other error type, Claude Code strips features and tries older models. */
export function policyError(message: string): { type: string; error: { type: string; message: string } } {
  return { type: 'error', error: { type: 'policy_blocked', message } };
}

/** Claude Code shows a stream's error only after a completed block. Before one, it silently asks again. */
export function ending(sent: readonly ServerEvent[], message: string): string[] {
  let started = false;
  let blocks = 0;
  const open = new Set<number | undefined>();
  for (const { name, data } of sent) {
    const { type = name, index } = objectOf(tryParseJson(data));
    if (type === 'message_start') started = true;
    if (type === 'content_block_stop') open.delete(countOf(index));
    if (type === 'content_block_start') {
      blocks++;
      open.add(countOf(index));
    }
  }

  const events: Parameters<typeof namedEvent>[0][] = [];
  if (!started) events.push({ type: 'message_start', message: EMPTY_MESSAGE });
  if (blocks === 0) {
    events.push({ type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } });
    open.add(0);
  }
  for (const index of open) events.push({ type: 'content_block_stop', index });
  return [[...events, policyError(message)].map(namedEvent).join('')];
}
