import { createHash } from 'node:crypto';
import { DIALECTS, type Dialect, type Preamble } from './dialects.ts';
import type { Answer } from './reply.ts';
import { sourceText, type TakeText } from './source-text.ts';

const TURNS = 200;
const SMALL_BYTES = 2000;
/** Begins every text of a conversation. Writing other digits over it makes a conversation that shares nothing. */
export const STAMP = '// 00000000\n';

export interface Turn {
  request: Buffer;
  events: string[];
}

export interface Workload {
  dialect: Dialect;
  turns: () => Turn[];
  /** The mock pauses between events, so that each can be timed. */
  paced?: true;
}

interface Growth {
  turns: number;
  firstBytes: number;
  lastBytes: number;
  reply?: { length: number; deltas: number };
  /** Turns that are in the history already. */
  earlier?: number;
}

const SESSION: Growth = { turns: TURNS, firstBytes: 60_000, lastBytes: 920_000 };

const growing = (dialect: Dialect, growth: Growth): Workload => ({ dialect, turns: () => session(dialect, growth) });

export const WORKLOADS = {
  session: growing(DIALECTS.anthropic, SESSION),
  stream: { ...growing(DIALECTS.anthropic, SESSION), paced: true },
  small: { dialect: DIALECTS.anthropic, turns: smallRequests },
  responses: growing(DIALECTS.responses, SESSION),
  chat: growing(DIALECTS.chat, SESSION),
  gemini: growing(DIALECTS.gemini, SESSION),
  large: growing(DIALECTS.anthropic, { earlier: 200, turns: 40, firstBytes: 10_000_000, lastBytes: 10_200_000 }),
  'long-reply': growing(DIALECTS.anthropic, {
    turns: 40,
    firstBytes: 60_000,
    lastBytes: 1_000_000,
    reply: { length: 20_000, deltas: 5000 },
  }),
} satisfies Record<string, Workload>;

/** One conversation, resent whole on every turn. */
function session(dialect: Dialect, { turns: count, firstBytes, lastBytes, reply, earlier = 0 }: Growth): Turn[] {
  const take = sourceText(lastBytes * 1.05);
  const preamble = preambleOf(take, { systemLength: 12_000, tools: 16, toolLength: 2400 });
  const history: object[] = [];
  const turns: Turn[] = [];
  let answering: Answer | undefined;
  const requestWith = (text: string): Buffer =>
    requestOf(dialect, [...history, dialect.input(text, answering, true)], preamble);

  for (let turn = -earlier; turn < count; turn++) {
    const bytes = firstBytes + ((lastBytes - firstBytes) * turn) / (count - 1);
    const text = fill(take, turn < 0 ? (0.97 * firstBytes) / earlier : bytes - requestWith('').length);
    const answer = answerOf(take, turn, reply);
    if (turn >= 0) turns.push({ request: requestWith(text), events: dialect.events(answer) });
    history.push(dialect.input(text, answering, false), ...dialect.output(answer));
    answering = answer;
  }
  return turns;
}

/** Unrelated requests, which show the fixed cost of an exchange. */
function smallRequests(): Turn[] {
  const { anthropic } = DIALECTS;
  const take = sourceText();
  const preamble = preambleOf(take, { systemLength: 200, tools: 1, toolLength: 100 });
  const requestWith = (text: string): Buffer =>
    requestOf(anthropic, [anthropic.input(text, undefined, true)], preamble);
  return Array.from({ length: TURNS }, (_, turn) => ({
    request: requestWith(fill(take, SMALL_BYTES - requestWith('').length)),
    events: anthropic.events(answerOf(take, turn)),
  }));
}

function requestOf(dialect: Dialect, history: object[], preamble: Preamble): Buffer {
  return Buffer.from(JSON.stringify(dialect.request(history, preamble)));
}

function preambleOf(take: TakeText, shape: { systemLength: number; tools: number; toolLength: number }): Preamble {
  return {
    system: take(shape.systemLength),
    tools: Array.from({ length: shape.tools }, (_, n) => ({
      name: n === 0 ? 'Read' : `Tool${n}`,
      description: take(shape.toolLength),
    })),
  };
}

function answerOf(take: TakeText, turn: number, reply?: Growth['reply']): Answer {
  const id = `toolu_${createHash('sha256').update(String(turn)).digest('hex').slice(0, 24)}`;
  return {
    text: STAMP + take(reply?.length ?? 228),
    deltas: reply?.deltas,
    call: { type: 'tool_use', id, name: 'Read', input: { file_path: `/project/src/module-${turn}.ts` } },
  };
}

/** Text that takes up about `bytes` once it is escaped as JSON. */
function fill(take: TakeText, bytes: number): string {
  let text = STAMP;
  for (let missing; (missing = bytes - Buffer.byteLength(JSON.stringify(text))) > 0;)
    text += take(Math.ceil(missing / 2));
  return text;
}
