import type { HeaderPairs } from '../contract/exchange.ts';
import { headerValue } from '../proxy/headers.ts';

const SESSION_HEADERS = ['x-claude-code-session-id', 'session-id', 'x-opencode-session-id', 'x-session-id'];

/** The conversation id that the agent itself sends, if it does. */
export function sessionHeader(headers: HeaderPairs): string | undefined {
  for (const name of SESSION_HEADERS) {
    const value = headerValue(headers, name);
    if (value) return value;
  }
  return undefined;
}
