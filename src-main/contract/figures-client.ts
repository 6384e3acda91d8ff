import { queryString, route, type Calls } from './calls.ts';
import type { AuditEvent, AuditQuery, Figures, MarkedViolation, MarkRequest } from './figures.ts';

/** Figures, audit events and false-positive marks. */
export class FiguresClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  stats = (filter?: string): Promise<Figures> => this.#calls.json('GET', `/stats${queryString({ filter })}`);
  audit = (query: AuditQuery = {}): Promise<AuditEvent[]> =>
    this.#calls.json('GET', `/audit${queryString({ ...query })}`);
  /** Delivers what `audit` would, and then each new event. Rejects when aborted or cut off. */
  followAudit = (query: AuditQuery, onEvent: (event: AuditEvent) => void, signal?: AbortSignal): Promise<void> =>
    this.#calls.stream(`/audit/live${queryString({ ...query })}`, onEvent, signal);
  violations = (exchange: string): Promise<MarkedViolation[]> =>
    this.#calls.json('GET', route`/exchanges/${exchange}/violations`);
  /** Gives the violations that were meant. */
  mark = (exchange: string, request: MarkRequest): Promise<MarkedViolation[]> =>
    this.#calls.json('PATCH', route`/exchanges/${exchange}/violations`, request);
}
