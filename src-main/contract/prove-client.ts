import { queryString, type Calls } from './calls.ts';
import { GatehouseError } from './errors.ts';
import type { BundleVerification, ExportPreview, ExportRequest } from './export.ts';
import type { TraceEvent, TraceProgress, TraceReport } from './trace.ts';

interface TraceOptions {
  signal?: AbortSignal;
  onProgress?: (progress: TraceProgress) => void;
}

/** The routes that tell what left, and prove it. */
export class ProveClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  /** The text travels in the body, and so is in no address. */
  async trace(text: string, { signal, onProgress }: TraceOptions = {}): Promise<TraceReport> {
    const end: { report?: TraceReport; error?: string } = {};
    const take = (data: string): void => {
      const event = JSON.parse(data) as TraceEvent;
      if ('progress' in event) onProgress?.(event.progress);
      else Object.assign(end, event);
    };
    await this.#calls.stream('/trace', take, signal, { text });
    if (end.report) return end.report;
    throw new GatehouseError('unavailable', end.error ?? 'The trace was cut off. Gatehouse may have stopped.');
  }

  previewExport = (filter: string): Promise<ExportPreview> => this.#calls.json('POST', '/export/preview', { filter });
  /** The file is the response's body. */
  export = (request: ExportRequest, signal?: AbortSignal): Promise<Response> =>
    this.#calls.send('POST', '/export', { body: request, signal });
  /** A path that gives the file once, for a browser, which cannot send a token with a download. */
  exportLink = async (request: ExportRequest, signal?: AbortSignal): Promise<{ path: string }> =>
    (await this.#calls.send('POST', '/export/link', { body: request, signal })).json() as Promise<{ path: string }>;
  verifyBundle = (bundle: Blob, signer?: string): Promise<BundleVerification> =>
    this.#calls.json('POST', `/verify/bundle${queryString({ signer })}`, bundle);
}
