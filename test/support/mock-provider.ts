// A scripted stand-in for a model provider. It speaks Anthropic Messages, OpenAI Responses, OpenAI Chat
// and Gemini under any path prefix, and keeps the exact bytes of every exchange.
//
//   const provider = await startProvider({ script: shellTurn('touch marker') });
//   ... send traffic to provider.url ...
//   provider.exchanges; // [{ method, url, headers, raw, body, status, sent, ... }]
//   await provider.close();
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { answer } from './mock-provider/answer.ts';
import { describeRequest } from './mock-provider/request.ts';
import { USAGE, type MockExchange, type Reply, type Script } from './mock-provider/types.ts';

export * from './mock-provider/types.ts';

export interface ProviderOptions {
  port?: number;
  /** Called once per model request. */
  script?: Script;
  /** Also call the script for every other request: unknown paths, token counting, unreadable bodies. */
  scriptAllPaths?: boolean;
}

export interface MockProvider {
  port: number;
  url: string;
  exchanges: MockExchange[];
  close: () => Promise<void>;
}

/** Says something, runs `command`, and says "done" once the result is in. */
export function shellTurn(command: string): (exchange: MockExchange) => Reply {
  return ({ shellTool, hasToolResult }) =>
    shellTool && !hasToolResult ? { text: 'Running it now.', command } : { text: 'done' };
}

export async function startProvider(options: ProviderOptions = {}): Promise<MockProvider> {
  const { script = (): Reply => ({ text: 'done' }), scriptAllPaths = false } = options;
  const exchanges: MockExchange[] = [];

  async function serve(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const raw = await buffer(req);
    const exchange = describeRequest(exchanges.length, req, raw);
    exchanges.push(exchange);
    const reply = exchange.protocol || scriptAllPaths ? await script(exchange) : sideReply(exchange);
    await answer(exchange, reply, res);
  }

  const server = createServer((req, res) => {
    serve(req, res).catch((error: unknown) => {
      if (!req.readableAborted) console.error('mock provider:', error);
      res.destroy();
    });
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;

  return {
    port,
    url: `http://127.0.0.1:${port}`,
    exchanges,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}

/** By the end of the path. */
const SIDE_REPLIES = {
  '/count_tokens': { input_tokens: USAGE.input },
  '/input_tokens': { object: 'response.input_tokens', input_tokens: USAGE.input },
  ':countTokens': { totalTokens: USAGE.input },
  ':loadCodeAssist': { currentTier: { id: 'free-tier' }, cloudaicompanionProject: 'mock-project' },
};

// Model lists get the 404 on purpose: Codex takes an empty list to mean that no model exists.
function sideReply({ method, path }: MockExchange): Reply {
  if (method === 'HEAD') return { status: 200 };
  const json = Object.entries(SIDE_REPLIES).find(([ending]) => path.endsWith(ending))?.[1];
  if (json) return { status: 200, json };
  return { status: 404, json: { error: { message: `The mock has no route for ${method} ${path}` } } };
}
