import type { Fate } from '../contract/trace.ts';
import type { RequestEntry, ResponseEntry } from '../record/entries.ts';

/** Failures that come before the first byte is written. Any that is not known here counts as "may have left". */
const NEVER_CONNECTED =
  /^Gatehouse could not reach \S+ (connect E[A-Z]+|ECONNREFUSED|getaddrinfo |the certificate of |the proxy \S+ (wants|refused))/;

/** What became of a request. The outcome alone does not tell: one whose reply was stopped has left. */
export function fateOf(request: RequestEntry, response: ResponseEntry | undefined): Fate {
  if (request.gate !== 'model') {
    if (response?.outcome === 'stopped') return 'stopped';
    return request.gate === 'spawn.handoff' ? 'handed_off' : 'pushed';
  }
  // It is still under way, or the service ended before it could write down how far the request got.
  if (!response) return 'maybe_sent';
  const { outcome, upstreamStatus, timing, problem } = response;
  if (upstreamStatus !== null || timing?.firstByte !== undefined) return 'sent';
  if (!timing) return 'maybe_sent';
  if (timing.forwarded === undefined) return outcome === 'stopped' ? 'stopped' : 'unsent';
  return NEVER_CONNECTED.test(problem ?? '') ? 'unsent' : 'maybe_sent';
}
