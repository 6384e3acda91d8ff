import { AllowedHistory } from '../asking/allowed-history.ts';
import { Questions } from '../asking/questions.ts';
import type { ExchangeSummary } from '../contract/exchange.ts';
import type { Legacy } from '../contract/takeover.ts';
import type { Timing } from '../exchange/context.ts';
import { isFeatureCall } from '../exchange/feature-calls.ts';
import { LiveReplies } from '../exchange/live-replies.ts';
import { Runs } from '../exchange/runs.ts';
import { Traffic } from '../exchange/traffic.ts';
import type { Parts } from '../operations/parts.ts';
import { DEFAULT_POLICY } from '../policy/defaults.ts';
import { HttpsProxy } from '../proxy/https-proxy/https-proxy.ts';
import { providersIn } from '../proxy/https-proxy/providers.ts';
import { Upstreams } from '../proxy/upstream.ts';
import type { Base } from './base.ts';
import type { Books } from './books.ts';
import { startOversight, type Overseers } from './oversight.ts';
import type { Plugins } from './plugins.ts';

export interface Gate extends Overseers, Pick<Parts, 'runs' | 'liveReplies' | 'questions' | 'traffic' | 'httpsProxy'> {
  upstreams: Upstreams;
}

interface Options {
  timing: Timing;
  inherited: Legacy | undefined;
  onExchange: (exchange: ExchangeSummary) => void;
}

/** Wires all that an exchange passes through. No port is open yet. */
export async function buildGate(
  { home, onStop, announceStatus }: Base,
  { recorder, key, approval, keeper, eraser }: Books,
  { secrets, host }: Plugins,
  { timing, inherited, onExchange }: Options,
): Promise<Gate> {
  const runs = new Runs(inherited?.runs);
  const liveReplies = new LiveReplies();
  const upstreams = new Upstreams();
  const questions = new Questions({ keeper, key, approval, onChange: announceStatus });
  const allowedHistory = new AllowedHistory(
    () => recorder.query('permits'),
    () => key.publicKey,
  );
  const ownPort = (): number => upstreams.ownPort;
  const oversight = startOversight({ home, recorder, keeper, secrets, host, eraser, onStop, ownPort });

  const traffic = new Traffic({
    keeper,
    host,
    judge: oversight.judge,
    recorder,
    upstreams,
    timing,
    runs,
    liveReplies,
    questions,
    allowedHistory,
    announce: (exchange): void => {
      onExchange(exchange);
      oversight.note(exchange);
      eraser.clock.noteTraffic();
    },
  });

  const httpsProxy = new HttpsProxy({
    file: home.localCa,
    // An agent that keeps its own base URL calls a built-in host even after that provider was pointed elsewhere.
    providers: () => providersIn(keeper.policy.providers, DEFAULT_POLICY.providers),
    networkOf: (run) => upstreams.networkFor(runs.networkOf(run)),
    isFeatureCall,
    exchange: (request, response) => traffic.handle(request, response),
  });
  await httpsProxy.inherit(inherited?.grants ?? []);
  return { runs, liveReplies, upstreams, questions, traffic, httpsProxy, ...oversight.parts };
}
