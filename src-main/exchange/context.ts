import type { AllowedHistory } from '../asking/allowed-history.ts';
import type { Questions } from '../asking/questions.ts';
import type { ExchangeSummary } from '../contract/exchange.ts';
import type { Judge } from '../judge/judge.ts';
import type { PluginHost } from '../plugin-host/host.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { Upstreams } from '../proxy/upstream.ts';
import type { Recorder } from '../record/recorder.ts';
import type { LiveReplies } from './live-replies.ts';
import type { Runs } from './runs.ts';

export interface Timing {
  upstreamSilenceMs: number;
  /** From the request's arrival. Gemini CLI gives up after 60 s without a head. */
  heldHeadMs: number;
  keepAliveMs: number;
  /** The longest that Ask me holds an exchange for an answer. */
  askMs: number;
}

export const TIMING: Timing = { upstreamSilenceMs: 600_000, heldHeadMs: 45_000, keepAliveMs: 10_000, askMs: 40_000 };

/** The parts of the service that an exchange works with. */
export interface ExchangeContext {
  keeper: Pick<PolicyKeeper, 'policy' | 'acts' | 'problem'>;
  host: PluginHost;
  judge: Judge;
  recorder: Recorder;
  upstreams: Upstreams;
  timing: Timing;
  runs: Runs;
  liveReplies: LiveReplies;
  questions: Questions;
  allowedHistory: AllowedHistory;
  announce: (summary: ExchangeSummary) => void;
}
