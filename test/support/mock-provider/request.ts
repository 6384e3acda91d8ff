import type { IncomingMessage } from 'node:http';
import { brotliDecompressSync, gunzipSync, inflateSync, zstdDecompressSync } from 'node:zlib';
import { anthropic } from './anthropic.ts';
import { chat } from './chat.ts';
import { gemini } from './gemini.ts';
import { responses } from './responses.ts';
import { SHELL_TOOLS } from './shell-tools.ts';
import type { Json, MockExchange, Protocol } from './types.ts';

const PROTOCOLS: Protocol[] = [anthropic, responses, chat, gemini];

const DECODERS: Record<string, (raw: Buffer) => Buffer> = {
  gzip: gunzipSync,
  deflate: inflateSync,
  br: brotliDecompressSync,
  zstd: zstdDecompressSync,
};

export function describeRequest(index: number, req: IncomingMessage, raw: Buffer): MockExchange {
  const { method = '', url = '', headers, rawHeaders } = req;
  const path = url.replace(/\?.*/s, '');
  const body = parse(raw, headers['content-encoding']);
  const protocol = body ? PROTOCOLS.find(({ route }) => route.test(path)) : undefined;
  const tools = protocol?.tools(body) ?? [];
  return {
    index,
    at: Date.now(),
    method,
    url,
    path,
    headers,
    rawHeaders,
    raw,
    body,
    protocol,
    stream: body?.stream === true || /:streamGenerateContent\?.*\balt=sse/.test(url),
    tools,
    shellTool: Object.keys(SHELL_TOOLS).find((name) => tools.includes(name)),
    hasToolResult: protocol?.hasToolResult(body) ?? false,
    status: undefined,
    sent: Buffer.alloc(0),
  };
}

function parse(raw: Buffer, encoding = 'identity'): Json {
  try {
    return JSON.parse((DECODERS[encoding]?.(raw) ?? raw).toString());
  } catch {
    return undefined;
  }
}
