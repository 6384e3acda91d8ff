import { answerSchema, failed, NO_VERDICT, type Outcome } from './answers.ts';
import { ROUTES, type Direction } from './routes.ts';
import type { Settings } from './settings.ts';

const LOGGED_CHARS = 400;

const KEY_ADVICE = 'Check "apiKey" in the settings, and the key of the model that it judges with';
const ADVICE: Record<number, string> = {
  400: 'Check "model" in the settings',
  401: KEY_ADVICE,
  403: KEY_ADVICE,
  404: 'Check "url" and "route" in the settings',
  422: 'Check "configId" and "model" in the settings, and that it has rails for this direction',
  429: 'Lower "concurrency" in the settings',
};

export type Ask = (text: string, direction: Direction, deadline: AbortSignal) => Promise<Outcome>;

/** Gives the function that puts one text to the server. That function never rejects. */
export function askerOf(settings: Settings): Ask {
  const { apiKey } = settings;
  const route = ROUTES[settings.route];
  const url = new URL(settings.url.replace(/(\/v1)?\/*$/, '') + route.path);
  const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };

  const outcomeOf = ({ ok, status }: Response, body: string, text: string): Outcome => {
    if (!ok) return failed(`NeMo answered HTTP ${status}. ${ADVICE[status] ?? 'See `gatehouse plugin list`'}`);
    try {
      return route.read(answerSchema.parse(JSON.parse(body)), text);
    } catch {
      return NO_VERDICT;
    }
  };
  const log = (detail: string): void =>
    console.error((apiKey ? detail.replaceAll(apiKey, '[key]') : detail).slice(0, LOGGED_CHARS));

  return async (text, direction, signal) => {
    try {
      const body = JSON.stringify(route.body(text, direction, settings));
      // A redirect would take the text to an address that the user never gave.
      const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'manual' });
      const answer = await response.text();
      const outcome = outcomeOf(response, answer, text);
      if (outcome.decision === 'error') log(`${route.path} answered ${response.status}: ${answer}`);
      return outcome;
    } catch (error) {
      if (signal.aborted)
        return failed('NeMo did not answer in time. Raise "timeoutMs" or "concurrency" in the settings');
      log(`${url.href}: ${String(error instanceof Error ? (error.cause ?? error) : error)}`);
      return failed('NeMo cannot be reached. Start it, or fix "url" in the settings');
    }
  };
}
