// Each provider's official SDK, behind one way of asking. They keep their default retries, so that a stop
// which invites one shows.
import Anthropic from '@anthropic-ai/sdk';
import { GoogleGenAI, type Part } from '@google/genai';
import OpenAI from 'openai';
import { vi } from 'vitest';

// The SDKs would add these to the dummy keys.
vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', undefined);
vi.stubEnv('OPENAI_CUSTOM_HEADERS', undefined);
vi.stubEnv('OPENAI_ADMIN_KEY', undefined);

export const MODEL = 'model-test';

export interface Answer {
  text: string;
  calls: unknown[];
}

export interface SdkClient {
  name: string;
  /** What the dialect sends to keep a client waiting. */
  noOp: string;
  ask: (proxy: string, prompt: string, stream: boolean, fetch?: typeof globalThis.fetch) => Promise<Answer>;
}

const openAi = (proxy: string, fetch?: typeof globalThis.fetch) =>
  new OpenAI({ baseURL: `${proxy}/sdk/openai/v1`, apiKey: 'dummy', organization: null, project: null, fetch });

const anthropic: SdkClient = {
  name: 'Anthropic',
  noOp: 'event: ping',
  async ask(proxy, prompt, stream, fetch) {
    const { messages } = new Anthropic({ baseURL: `${proxy}/sdk/anthropic`, apiKey: null, authToken: 'dummy', fetch });
    const params = { model: MODEL, max_tokens: 100, messages: [{ role: 'user' as const, content: prompt }] };
    const { content } = await (stream ? messages.stream(params).finalMessage() : messages.create(params));
    return {
      text: content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
      calls: content.flatMap((block) => (block.type === 'tool_use' ? [block.input] : [])),
    };
  },
};

const responses: SdkClient = {
  name: 'Responses',
  noOp: 'event: keepalive',
  async ask(proxy, input, stream, fetch) {
    const api = openAi(proxy, fetch).responses;
    const params = { model: MODEL, input };
    const response = await (stream ? api.stream(params).finalResponse() : api.create(params));
    // This SDK hands over a failed response, and does not raise it.
    if (response.error) throw new Error(response.error.message);
    return {
      text: response.output_text,
      calls: response.output.flatMap((item) => (item.type === 'function_call' ? [JSON.parse(item.arguments)] : [])),
    };
  },
};

const chat: SdkClient = {
  name: 'Chat',
  noOp: ': keep-alive',
  async ask(proxy, prompt, stream, fetch) {
    const api = openAi(proxy, fetch).chat.completions;
    const params = { model: MODEL, messages: [{ role: 'user' as const, content: prompt }] };
    const { choices } = await (stream
      ? api.stream({ ...params, stream_options: { include_usage: true } }).finalChatCompletion()
      : api.create(params));
    const { content, tool_calls: calls = [] } = choices[0].message;
    return {
      text: content ?? '',
      calls: calls.flatMap((call) => (call.type === 'function' ? [JSON.parse(call.function.arguments)] : [])),
    };
  },
};

const gemini: SdkClient = {
  name: 'Gemini',
  noOp: '\n',
  async ask(proxy, contents, stream, fetch) {
    const httpOptions = { baseUrl: `${proxy}/sdk/gemini`, fetch };
    const { models } = new GoogleGenAI({ apiKey: 'dummy', vertexai: false, httpOptions });
    const params = { model: MODEL, contents };
    const parts: Part[] = [];
    for await (const chunk of stream
      ? await models.generateContentStream(params)
      : [await models.generateContent(params)]) {
      parts.push(...(chunk.candidates?.[0].content?.parts ?? []));
    }
    return {
      text: parts.map(({ text, thought }) => (thought ? '' : (text ?? ''))).join(''),
      calls: parts.flatMap(({ functionCall }) => (functionCall ? [functionCall.args] : [])),
    };
  },
};

export const CLIENTS = [anthropic, responses, chat, gemini];

/** A `fetch` that tells of all the text that has come so far, each time that more does. */
export function watching(onText: (soFar: string) => void): typeof fetch {
  return async (input, init) => {
    const response = await fetch(input, init);
    let soFar = '';
    const watcher = new TransformStream({
      transform(chunk, controller) {
        onText((soFar += String(Buffer.from(chunk))));
        controller.enqueue(chunk);
      },
    });
    return new Response(response.body?.pipeThrough(watcher), response);
  };
}
