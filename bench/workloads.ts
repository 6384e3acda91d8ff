// Requests in the shape that Claude Code sends.
import { createHash } from 'node:crypto';
import { eventsOf, MODEL, type Answer } from './reply.ts';
import { sourceText, type TakeText } from './source-text.ts';

export const SESSION_ID = '5c1f0a52-7b0e-4a57-9d3c-2f6e8b41c7aa';

const TURNS = 200;
const FIRST_BYTES = 60_000;
const LAST_BYTES = 920_000;
const SMALL_BYTES = 2000;
const CACHE_MARKER = { cache_control: { type: 'ephemeral' } };

export interface Turn {
  request: Buffer;
  events: string[];
}

export interface Workload {
  name: string;
  turns: () => Turn[];
}

interface Message {
  role: 'user' | 'assistant';
  content: object[];
}

interface Preamble {
  system: object[];
  tools: object[];
}

export const WORKLOADS: Workload[] = [
  { name: 'session', turns: growingSession },
  { name: 'small', turns: smallRequests },
];

/** One conversation, resent whole on every turn. */
function growingSession(): Turn[] {
  const take = sourceText();
  const preamble = preambleOf(take, { systemLength: 12_000, tools: 16, toolLength: 2400 });
  const history: Message[] = [];
  const turns: Turn[] = [];
  let newestBlock = (text: string): object => ({ type: 'text', text });

  for (let turn = 0; turn < TURNS; turn++) {
    const bytes = FIRST_BYTES + ((LAST_BYTES - FIRST_BYTES) * turn) / (TURNS - 1);
    const block = newestBlock(fill(take, bytes - requestOf(history, newestBlock(''), preamble).length));
    const answer = answerOf(take, turn);
    turns.push({ request: requestOf(history, block, preamble), events: eventsOf(answer) });
    history.push(
      { role: 'user', content: [block] },
      { role: 'assistant', content: [{ type: 'text', text: answer.text }, answer.call] },
    );
    newestBlock = (content) => ({ tool_use_id: answer.call.id, type: 'tool_result', content });
  }
  return turns;
}

/** Unrelated requests, which show the fixed cost of an exchange. */
function smallRequests(): Turn[] {
  const take = sourceText();
  const preamble = preambleOf(take, { systemLength: 200, tools: 1, toolLength: 100 });
  const room = SMALL_BYTES - requestOf([], { type: 'text', text: '' }, preamble).length;
  return Array.from({ length: TURNS }, (_, turn) => ({
    request: requestOf([], { type: 'text', text: fill(take, room) }, preamble),
    events: eventsOf(answerOf(take, turn)),
  }));
}

/** `messages` comes first and the cache marker moves, so new bytes land mid-body and old ones change. */
function requestOf(history: Message[], newestBlock: object, { system, tools }: Preamble): Buffer {
  const messages = [...history, { role: 'user', content: [{ ...newestBlock, ...CACHE_MARKER }] }];
  const metadata = { user_id: JSON.stringify({ session_id: SESSION_ID }) };
  return Buffer.from(
    JSON.stringify({ model: MODEL, messages, system, tools, metadata, max_tokens: 32_000, stream: true }),
  );
}

function preambleOf(take: TakeText, shape: { systemLength: number; tools: number; toolLength: number }): Preamble {
  return {
    system: [{ type: 'text', text: take(shape.systemLength), ...CACHE_MARKER }],
    tools: Array.from({ length: shape.tools }, (_, n) => ({
      name: n === 0 ? 'Read' : `Tool${n}`,
      description: take(shape.toolLength),
      input_schema: { type: 'object', properties: { file_path: { type: 'string' } }, required: ['file_path'] },
    })),
  };
}

function answerOf(take: TakeText, turn: number): Answer {
  const id = `toolu_${createHash('sha256').update(String(turn)).digest('hex').slice(0, 24)}`;
  return {
    text: take(240),
    call: { type: 'tool_use', id, name: 'Read', input: { file_path: `/project/src/module-${turn}.ts` } },
  };
}

/** Text that takes up about `bytes` once it is escaped as JSON. */
function fill(take: TakeText, bytes: number): string {
  let text = '';
  while (Buffer.byteLength(JSON.stringify(text)) < bytes) text += take(32);
  return text;
}
