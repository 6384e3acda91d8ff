import type { ServerResponse } from 'node:http';
import { SHELL_TOOLS } from './shell-tools.ts';
import type { Content, FrameStage, MockExchange, Out, Protocol, Reply } from './types.ts';

let nextId = 1;

export async function answer(exchange: MockExchange, reply: Reply, res: ServerResponse): Promise<void> {
  if (reply.handle) {
    res.once('close', () => (exchange.status = res.headersSent ? res.statusCode : undefined));
    await reply.handle(res);
    return;
  }
  exchange.status = reply.status ?? 200;
  if (reply.status) return sendJson(exchange, reply, reply.json, res);

  const { protocol } = exchange;
  if (!protocol) throw new Error(`${exchange.path} is no model request, so its reply needs "status" or "handle"`);
  const { whole, frames } = protocol.build(`mock${nextId++}`, exchange, contentOf(exchange, reply));
  if (!exchange.stream) return sendJson(exchange, reply, whole, res);

  res.writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-cache', ...reply.headers });
  res.flushHeaders();
  const out = openStream(exchange, protocol, res);
  let stage: FrameStage | undefined;
  for (const frame of reply.edit?.(frames) ?? frames) {
    if (frame.stage !== stage) await reply.before?.[frame.stage]?.(out);
    if (!out.open) break;
    stage = frame.stage;
    out.event(frame.data);
  }
  out.end();
}

function contentOf({ shellTool = 'Bash' }: MockExchange, { thinking, text, tool, command }: Reply): Content {
  return {
    thinking,
    text,
    tool: command ? { name: shellTool, ...SHELL_TOOLS[shellTool](command) } : tool,
  };
}

function sendJson(exchange: MockExchange, reply: Reply, json: unknown, res: ServerResponse): void {
  exchange.sent = Buffer.from(json === undefined ? '' : JSON.stringify(json));
  res.writeHead(reply.status ?? 200, {
    'content-type': 'application/json',
    'content-length': exchange.sent.length,
    ...reply.headers,
  });
  res.end(exchange.sent);
}

function openStream(exchange: MockExchange, protocol: Protocol, res: ServerResponse): Out & { open: boolean } {
  const out: Out & { open: boolean } = {
    open: true,
    raw(bytes) {
      if (!out.open) return;
      exchange.sent = Buffer.concat([exchange.sent, Buffer.from(bytes)]);
      res.write(bytes);
    },
    event: (data) => out.raw(protocol.encode(data)),
    end() {
      if (out.open) res.end();
      out.open = false;
    },
    drop() {
      // Node corks the socket until the next tick; ending it sooner could lose what was just written.
      if (out.open) setImmediate(() => res.socket?.end());
      out.open = false;
    },
  };
  return out;
}
