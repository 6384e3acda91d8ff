import { isGeminiCli } from '../agents/rewind.ts';
import type { ModelStage } from '../contract/exchange.ts';

/** A little under what agents wait for a response's head: Gemini CLI 60 s, the others 300 s. */
const GEMINI_HEAD_MS = 55_000;
const HEAD_MS = 295_000;
/** Left for the provider to begin its reply, after a request that was held. */
const PROVIDER_MS = 25_000;
/** Nobody can read a question and approve it in less. */
const SHORTEST_MS = 5000;

export interface Wait {
  stage: ModelStage;
  userAgent: string | undefined;
  /** Since the request arrived. */
  elapsedMs: number;
  /** The agent gets a head and no-op events meanwhile, as only a held stream can. */
  keptAlive: boolean;
}

/** How long a question can stay open before the agent would give up and retry. 0 means that there is no time. */
export function timeToAnswer(askMs: number, { stage, userAgent, elapsedMs, keptAlive }: Wait): number {
  if (keptAlive) return askMs;
  const headBy = isGeminiCli(userAgent) ? GEMINI_HEAD_MS : HEAD_MS;
  const left = headBy - elapsedMs - (stage === 'model.request' ? PROVIDER_MS : 0);
  return left < SHORTEST_MS ? 0 : Math.min(askMs, left);
}
