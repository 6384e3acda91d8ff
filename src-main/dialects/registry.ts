import { anthropic } from './anthropic/dialect.ts';
import { chat } from './chat/dialect.ts';
import type { Dialect } from './dialect.ts';
import { codeAssist, gemini } from './gemini/dialect.ts';
import { responses } from './responses/dialect.ts';
import { unknownDialect } from './unknown.ts';

const DIALECTS: readonly Dialect[] = [anthropic, responses, chat, codeAssist, gemini];

const LISTS_MODELS = /\/(models(\/[\w.:@-]+)?|api\/(tags|ps))\/?$/;
const CHECKS_HEALTH = /^\/?$|\/(api\/(hello|version)|healthz?|readyz|livez|ping)\/?$/;

/** A request without a body, such as a WebSocket upgrade, is in no dialect whatever its path. */
export function dialectFor(method: string, path: string): Dialect {
  return (method === 'POST' ? DIALECTS.find((dialect) => dialect.matches(path)) : undefined) ?? unknownDialect;
}

/** Requests that only list models or check health carry nothing to judge. */
export function isHousekeeping(method: string, path: string, bodyBytes: number): boolean {
  const onlyAsks = bodyBytes === 0 && (method === 'GET' || method === 'HEAD');
  return onlyAsks && (LISTS_MODELS.test(path) || CHECKS_HEALTH.test(path));
}
