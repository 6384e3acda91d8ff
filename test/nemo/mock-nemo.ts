// A NeMo Guardrails server as its published contract describes it, traps included. Words in the text are its cues.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { RouteName } from '../../plugins/nemo/settings.ts';

export const CRASH = "I'm sorry, an internal error has occurred.";
const MAX_LENGTH = 16_000;
const PATHS: Record<RouteName, string> = {
  checks: '/v1/checks',
  'guardrail-checks': '/v1/guardrail/checks',
  chat: '/v1/chat/completions',
  'legacy-chat': '/v1/chat/completions',
};
export const ROUTE_NAMES = Object.keys(PATHS) as RouteName[];

export type Reply = [status: number, body: unknown, headers?: Record<string, string>];

interface Choices {
  config_id?: string;
  rail_types?: string[];
  options?: { rails: Record<string, boolean>; log?: { activated_rails?: true } };
}
type Message = { role: string; content: string };
type Body = Choices & { model?: string; messages: Message[]; guardrails?: Choices };

function runRails({ role, content }: Message) {
  const rail = `self check ${role === 'user' ? 'input' : 'output'}`;
  if (role !== 'user' && role !== 'assistant') return { rail, stop: false, content };
  if (content.includes('CRASH') || content.length > MAX_LENGTH) return { rail, stop: true, content: CRASH };
  if (content.includes('FORBIDDEN')) return { rail, stop: true, content: "I can't respond to that." };
  return { rail, stop: false, content: content.replaceAll('PRIVATE', '<MASKED>') };
}

function answer(route: RouteName, body: Body): Reply {
  const { config_id: config, options, rail_types: types } = (route === 'legacy-chat' ? body : body.guardrails) ?? {};
  const last = body.messages.at(-1)!;
  const direction = last.role === 'assistant' ? 'output' : 'input';
  const refuse = (message: string): Reply => [422, { error: { message } }];
  if (route !== 'legacy-chat' && !body.model) return refuse('model is required');
  if (typeof last.content !== 'string') return refuse('unknown content part');
  const { rail, stop, content } = runRails(last);

  if (route === 'checks') {
    if (config !== 'main' || types?.[0] !== direction) return refuse(`Cannot check: ${last.content}`);
    if (stop) return [200, { status: 'blocked', content, rail }];
    return [200, { status: content === last.content ? 'passed' : 'modified', content }];
  }
  if (route === 'guardrail-checks') {
    if (config !== 'main') return [200, { status: 'error', rails_status: {}, guardrails_data: { error: 'No config' } }];
    const status = stop ? 'blocked' : 'success';
    return [200, { status, rails_status: { [rail]: { status } }, guardrails_data: { log: { content } } }];
  }
  const say = (text: string, log?: object): Reply => {
    const message = { role: 'assistant', content: text };
    return [200, route === 'chat' ? { choices: [{ message }], guardrails: { log } } : { messages: [message], log }];
  };
  if (config !== 'main') return say(`Could not load the ['${config}'] guardrails configuration.`);
  if (options?.rails.dialog !== false || !options.rails[direction]) return say('A generated answer');
  if (body.messages[0].role !== 'user') return say('Internal server error.');
  return say(content, options.log?.activated_rails && { activated_rails: [{ type: direction, name: rail, stop }] });
}

/** `before` may delay a request, or answer it in the server's place. */
export async function startNemo(
  route: RouteName = 'checks',
  before?: (text: string) => Promise<Reply | void> | Reply | void,
) {
  const seen = { texts: [] as string[], keys: new Set<string | undefined>(), mostAtOnce: 0 };
  let open = 0;
  const respond = async (request: IncomingMessage, response: ServerResponse) => {
    seen.mostAtOnce = Math.max(seen.mostAtOnce, ++open);
    const body = (await json(request)) as Body;
    const text = body.messages.at(-1)!.content;
    seen.texts.push(text);
    seen.keys.add(request.headers.authorization);
    const usual = (): Reply => (request.url === PATHS[route] ? answer(route, body) : [404, { detail: 'Not Found' }]);
    const [status, reply, headers] = (await before?.(text)) ?? usual();
    open--;
    response.writeHead(status, headers).end(typeof reply === 'string' ? reply : JSON.stringify(reply));
  };
  const server = createServer((request, response) => void respond(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { seen, settings: { url, route, model: 'judge', configId: 'main' } };
}
