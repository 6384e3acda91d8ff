import { createServer, type Server, type ServerResponse } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { listenOnLoopback } from '../proxy/loopback.ts';

/** Names the scripted reply that a request is to get. */
export const CUE_HEADER = 'x-demo-cue';

export type Block =
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input: object };

export interface Reply {
  model: string;
  content: Block[];
  usage: Record<`${'input' | 'output' | 'cache_read_input' | 'cache_creation_input'}_tokens`, number>;
}

interface StreamEvent {
  type: string;
  [field: string]: unknown;
}

/** Stands in for Anthropic's Messages API, and streams the replies that it has been given. */
export class DemoProvider {
  /** The cues that requests have come with. */
  readonly asked = new Set<unknown>();
  readonly #replies: Reply[] = [];
  readonly #server: Server;

  constructor(msPerEvent: number) {
    this.#server = createServer((request, response) => {
      this.asked.add(request.headers[CUE_HEADER]);
      const reply = this.#replies[Number(request.headers[CUE_HEADER])];
      request.resume().once('end', () => {
        if (reply) void stream(reply, response, msPerEvent);
        else response.writeHead(404).end('The demo answers only its own sample requests.');
      });
    });
  }

  listen(): Promise<string> {
    return listenOnLoopback(this.#server, 0, 'another try');
  }

  /** Gives the cue that asks for it. */
  prepare(reply: Reply): string {
    return String(this.#replies.push(reply) - 1);
  }

  close(): void {
    this.#server.close().closeAllConnections();
  }
}

async function stream(reply: Reply, response: ServerResponse, msPerEvent: number): Promise<void> {
  response.writeHead(200, {
    'content-type': 'text/event-stream',
    'anthropic-ratelimit-requests-limit': 1000,
    'anthropic-ratelimit-requests-remaining': 993,
  });
  for (const event of eventsOf(reply)) {
    if (msPerEvent > 0) await setTimeout(msPerEvent);
    if (response.destroyed) return;
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

function* eventsOf({ model, content, usage }: Reply): Generator<StreamEvent> {
  const message = { id: 'msg_demo', type: 'message', role: 'assistant', model, content: [], stop_reason: null };
  yield { type: 'message_start', message: { ...message, usage: { ...usage, output_tokens: 1 } } };
  for (const [index, block] of content.entries()) {
    const { empty, deltas } = inPieces(block);
    yield { type: 'content_block_start', index, content_block: { ...block, ...empty } };
    for (const delta of deltas) yield { type: 'content_block_delta', index, delta };
    yield { type: 'content_block_stop', index };
  }
  const stopReason = content.at(-1)?.type === 'tool_use' ? 'tool_use' : 'end_turn';
  yield { type: 'message_delta', delta: { stop_reason: stopReason, stop_sequence: null }, usage };
  yield { type: 'message_stop' };
}

function inPieces(block: Block): { empty: object; deltas: object[] } {
  const split = (whole: string, type: string, field: string): object[] =>
    (whole.match(/.{1,18}/gsu) ?? []).map((piece) => ({ type, [field]: piece }));
  switch (block.type) {
    case 'thinking':
      return { empty: { thinking: '' }, deltas: split(block.thinking, 'thinking_delta', 'thinking') };
    case 'text':
      return { empty: { text: '' }, deltas: split(block.text, 'text_delta', 'text') };
    case 'tool_use':
      return { empty: { input: {} }, deltas: split(JSON.stringify(block.input), 'input_json_delta', 'partial_json') };
  }
}
