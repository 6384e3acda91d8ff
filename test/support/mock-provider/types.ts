import type { IncomingHttpHeaders, OutgoingHttpHeaders, ServerResponse } from 'node:http';

export const USAGE = { input: 120, output: 30 };

/** Parsed JSON, which tests reach into freely. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Json = any;

export interface MockExchange {
  index: number;
  at: number;
  method: string;
  url: string;
  /** `url` without its query. */
  path: string;
  headers: IncomingHttpHeaders;
  rawHeaders: string[];
  /** The request body as it was on the wire. */
  raw: Buffer;
  /** The request body, decoded and parsed; undefined if it is not JSON. */
  body: Json;
  /** Undefined unless this is a model request. */
  protocol: Protocol | undefined;
  stream: boolean;
  tools: string[];
  shellTool: string | undefined;
  hasToolResult: boolean;
  status: number | undefined;
  /** The response body so far. Stays empty under `handle`. */
  sent: Buffer;
}

export type Script = (exchange: MockExchange) => Reply | Promise<Reply>;

export interface ToolCall {
  name: string;
  args?: Json;
  /** Responses only: free-form input in place of `args`, and the tool's namespace. */
  input?: string;
  namespace?: string;
}

export interface Content {
  thinking?: string;
  text?: string;
  tool?: ToolCall;
  /** In how many events the text streams, in OpenAI's and Gemini's formats. Two if left out. */
  deltas?: number;
}

export interface Reply extends Content {
  /** Short for a `tool` that asks the agent's shell tool to run this. */
  command?: string;
  /** With `status`, the reply is a plain HTTP response with `json` as its body. */
  status?: number;
  json?: unknown;
  headers?: OutgoingHttpHeaders;
  /** Runs ahead of a stage's first frame. */
  before?: Partial<Record<FrameStage, (out: Out) => unknown>>;
  /** Replaces the frames before any is sent. */
  edit?: (frames: Frame[]) => Frame[];
  /** Takes over the response; nothing else is sent. */
  handle?: (res: ServerResponse) => unknown;
}

export type FrameStage = 'start' | 'thinking' | 'text' | 'tool' | 'end';

/** One event of a streamed reply. */
export interface Frame {
  stage: FrameStage;
  data: Json;
}

/** A streamed reply under way. After `end` or `drop` nothing more is sent. */
export interface Out {
  event: (data: Json) => void;
  raw: (bytes: string | Uint8Array) => void;
  end: () => void;
  /** Closes the connection without the final HTTP chunk. */
  drop: () => void;
}

/** One wire format. To add one, list it in request.ts. */
export interface Protocol {
  name: string;
  route: RegExp;
  tools: (body: Json) => string[];
  hasToolResult: (body: Json) => boolean;
  encode: (data: Json) => string;
  /** The non-streaming response, and the same content as frames. */
  build: (
    id: string,
    exchange: Pick<MockExchange, 'body' | 'path'>,
    content: Content,
  ) => { whole: unknown; frames: Frame[] };
}
