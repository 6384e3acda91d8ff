/** What becomes of a request before any plugin sees it: where it goes, or why it goes nowhere. Pure. */

import type { HeaderPairs } from '../contract/exchange.ts';
import { NAME_RULE, named } from '../contract/names.ts';
import type { Policy } from '../contract/policy.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import { TEST_AGENT_REFUSAL } from '../contract/protection.ts';
import type { ReceivedBody } from '../proxy/body.ts';
import { headerValue, tokensOf } from '../proxy/headers.ts';
import { isLoopbackAt } from '../proxy/loopback.ts';
import type { Route } from '../proxy/route.ts';

export interface Arrival {
  route: Route | undefined;
  headers: HeaderPairs;
  body: Pick<ReceivedBody, 'end'>;
  ownPort: number | undefined;
}

export interface Rejection {
  outcome: 'failed' | 'stopped' | 'interrupted';
  /** Mostly 400, the one status on which agents show our words and do not retry. */
  status: number;
  message: string;
}

export function admit(
  { route, headers, body: { end }, ownPort }: Arrival,
  policy: Policy,
  actsProblem: string | null,
): { upstream: URL; target: string } | Rejection {
  const failed = (status: number, message: string): Rejection => ({ outcome: 'failed', status, message });
  if (end === 'cut')
    return { outcome: 'interrupted', status: 400, message: 'The agent left before its request was complete.' };
  if (end === 'too_large')
    return failed(413, 'Gatehouse takes no request over 128 MB, and no provider does. Send less at once.');
  if (!route) {
    const base = `http://127.0.0.1:${ownPort}/<agent>/<provider>`;
    return failed(
      400,
      `Gatehouse needs a base URL of the form ${base}, such as /claude/anthropic. Names are ${NAME_RULE}.`,
    );
  }
  if (route.agent === PROTECTION_TEST_AGENT && !route.isTest) return failed(400, TEST_AGENT_REFUSAL);
  if (actsProblem !== null)
    return { outcome: 'stopped', status: 400, message: `Gatehouse stopped this request. ${actsProblem}` };

  const { provider, target } = route;
  const upstream = route.origin ?? URL.parse(named(policy.providers, provider) ?? '');
  const fix = `\`gatehouse provider set ${provider} URL\``;
  if (!upstream) {
    const known = Object.keys(policy.providers).join(', ');
    return failed(400, `Gatehouse knows no provider "${provider}". Use one of ${known}, or add it with ${fix}.`);
  }
  if (isLoopbackAt(upstream, ownPort)) {
    return failed(
      400,
      `The provider "${provider}" points back at Gatehouse itself. Set the real upstream with ${fix}.`,
    );
  }
  if (tokensOf(headerValue(headers, 'upgrade')).includes('websocket')) {
    return failed(426, 'Gatehouse does not pass WebSockets, which it could not judge. Use HTTP.');
  }
  return { upstream, target };
}
