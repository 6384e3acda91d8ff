import type { ArmRequest } from './api.ts';
import type { Calls } from './calls.ts';
import { GatehouseError } from './errors.ts';
import type { ProtectionTest } from './protection.ts';
import type { Backtest, BacktestEvent, BacktestRequest, LiveForecast, Progress } from './rehearsal.ts';

interface Watching {
  onProgress?: (progress: Progress) => void;
  /** Aborting cancels the backtest. */
  signal?: AbortSignal;
}

/** The routes that try a policy out, and change nothing. */
export class RehearsalClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  /** Brings the forecast up to date, and answers within a moment with what there is. Ask again while it has `progress`. */
  forecast = (request: ArmRequest = {}): Promise<LiveForecast> => this.#calls.json('POST', '/forecast', request);
  testProtection = (agent?: string): Promise<ProtectionTest> => this.#calls.json('POST', '/protection-test', { agent });

  async backtest(request: BacktestRequest, { onProgress, signal }: Watching = {}): Promise<Backtest> {
    let last = undefined as BacktestEvent | undefined;
    const take = (data: string): void => {
      last = JSON.parse(data) as BacktestEvent;
      if (last.type === 'progress') onProgress?.(last);
    };
    await this.#calls.stream('/backtest/events', take, signal, request);
    if (last?.type === 'result') return last.result;
    throw new GatehouseError('unavailable', last?.type === 'failure' ? last.message : 'The backtest was cut off.');
  }
}
