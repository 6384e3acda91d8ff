import { queryString, type Calls, type Watching } from './calls.ts';
import type { BundleVerification, ExportPreview, ExportRequest } from './export.ts';
import type { TraceProgress, TraceReport } from './trace.ts';

/** The routes that tell what left, and prove it. */
export class ProveClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  /** The text travels in the body, and so is in no address. */
  trace = (text: string, watching: Watching<TraceProgress> = {}): Promise<TraceReport> =>
    this.#calls.job('/trace', { text }, watching);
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
