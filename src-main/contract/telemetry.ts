import type { Calls } from './calls.ts';

/** What is left out stays as it is. */
export interface TelemetryChange {
  /** `null` turns the export off, and drops its other settings. */
  endpoint?: string | null | undefined;
  content?: boolean | undefined;
  /** `Name=value`, one a line. They replace those that were set. */
  headers?: string | undefined;
}

/** Counts exchanges, since the service started or the settings last changed. */
export interface ExportState {
  sent: number;
  queued: number;
  dropped: number;
  lastSuccess: string | null;
  /** Why the last attempt failed. */
  problem: string | null;
}

export interface TelemetryStatus extends ExportState {
  /** `null` while the export is off. */
  endpoint: string | null;
  content: boolean;
  headerNames: string[];
  /** What tells this installation apart at the collector. */
  instance: string;
}

/** The export to an OpenTelemetry collector. */
export class TelemetryClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  status = (): Promise<TelemetryStatus> => this.#calls.json('GET', '/telemetry');
  change = (change: TelemetryChange): Promise<TelemetryStatus> => this.#calls.json('PATCH', '/telemetry', change);
}
