import { chat } from '../../../src-main/dialects/chat/dialect.ts';
import type { DialectSample, Part } from '../samples.ts';
import { dataEvent, inFragments, joinNeighbours } from '../support.ts';

const USAGE = { prompt_tokens: 3, completion_tokens: 5 };
const ORDER = ['thinking', 'assistant_message', 'tool_call', 'other'];

export const chunk = (delta: unknown, index = 0) => dataEvent({ choices: [{ index, delta, finish_reason: null }] });
export const calling = (...fragments: unknown[]) => chunk({ tool_calls: fragments });
export const finish = (index = 0) => dataEvent({ choices: [{ index, delta: {}, finish_reason: 'stop' }] });
export const DONE = 'data: [DONE]\n\n';
const TRAILER = dataEvent({ choices: [], usage: USAGE }) + DONE;

function messageOf(parts: Part[]) {
  const textOf = (kind: string) =>
    parts.flatMap((part) => (part.kind === kind && 'fragments' in part ? part.fragments : [])).join('') || null;
  return {
    role: 'assistant',
    reasoning: textOf('thinking'),
    content: textOf('assistant_message'),
    tool_calls: parts.flatMap((part, index) =>
      part.kind === 'tool_call'
        ? [
            {
              id: `call${index}`,
              type: 'function',
              function: { name: part.name, arguments: JSON.stringify(part.input) },
            },
          ]
        : [],
    ),
    hologram: parts.some(({ kind }) => kind === 'other') ? 'cube' : null,
  };
}

function chunksOf(part: Part, index: number): string[] {
  if (part.kind === 'other') return [chunk({ hologram: 'cube' })];
  if (part.kind !== 'tool_call') {
    return part.fragments.map((text) => chunk({ [part.kind === 'thinking' ? 'reasoning' : 'content']: text }));
  }
  return [
    calling({ index, id: `call${index}`, type: 'function', function: { name: part.name, arguments: '' } }),
    ...inFragments(part.input).map((json) => calling({ index, function: { arguments: json } })),
  ];
}

export const chatSample: DialectSample = {
  name: 'OpenAI Chat Completions',
  dialect: chat,
  path: '/v1/chat/completions',
  keys: `type role content text reasoning reasoning_details tool_calls function_call function custom name arguments input id
    index tool_call_id messages tools choices delta message audio finish_reason usage error toString __proto__`.split(
    /\s+/,
  ),
  words: 'user assistant tool function custom text thinking file x_call reasoning.text stop error'.split(' '),
  // A message has one field of each kind, but for its calls.
  arrange: (parts) =>
    joinNeighbours(parts.toSorted((one, other) => ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind))).filter(
      ({ kind }, index, all) => kind !== 'other' || all[index - 1]?.kind !== 'other',
    ),
  trailer: TRAILER,
  request(prompt, parts, content) {
    const said = messageOf(parts);
    const results = said.tool_calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content }));
    return { model: 'gpt-test', messages: [{ role: 'user', content: prompt }, said, ...results] };
  },
  whole: (parts) => ({ choices: [{ index: 0, message: messageOf(parts), finish_reason: 'stop' }], usage: USAGE }),
  stream: (parts) => [
    { wire: chunk({ role: 'assistant', content: '' }) },
    ...parts.flatMap((part, index) => chunksOf(part, index).map((wire) => ({ wire, part }))),
    { wire: finish() },
    { wire: TRAILER },
  ],
  event: dataEvent,
};
