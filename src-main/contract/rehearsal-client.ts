import type { ArmRequest } from './api.ts';
import type { Calls, Watching } from './calls.ts';
import type { ProtectionTest } from './protection.ts';
import type { Backtest, BacktestRequest, LiveForecast, Progress } from './rehearsal.ts';

/** The routes that try a policy out, and change nothing. */
export class RehearsalClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  /** Brings the forecast up to date, and answers within a moment with what there is. Ask again while it has `progress`. */
  forecast = (request: ArmRequest = {}): Promise<LiveForecast> => this.#calls.json('POST', '/forecast', request);
  testProtection = (agent?: string): Promise<ProtectionTest> => this.#calls.json('POST', '/protection-test', { agent });
  backtest = (request: BacktestRequest, watching: Watching<Progress> = {}): Promise<Backtest> =>
    this.#calls.job('/backtest/events', request, watching);
}
