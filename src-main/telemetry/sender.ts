import http from 'node:http';
import https from 'node:https';
import { hostname } from 'node:os';
import { callbackify } from 'node:util';
import { diag, DiagLogLevel, SpanKind, SpanStatusCode, type Tracer } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { TracerProvider, type ReadableSpan } from '@opentelemetry/sdk-trace';
import {
  ATTR_HOST_NAME,
  ATTR_SERVICE_INSTANCE_ID,
  ATTR_SERVICE_NAME,
  ATTR_SERVICE_VERSION,
} from '@opentelemetry/semantic-conventions/incubating';
import { systemCodeOf } from '../contract/errors.ts';
import type { ExchangeSummary } from '../contract/exchange.ts';
import type { AuditEvent } from '../contract/figures.ts';
import type { NetworkSettings } from '../contract/network.ts';
import { VERSION } from '../home/install.ts';
import { addressOf } from '../proxy/address.ts';
import { Dialer } from '../proxy/dialer.ts';
import { proxyFor } from '../proxy/network-settings.ts';
import { sha256 } from '../signing/digest.ts';
import { errorTypeOf, exchangeAttributes, spanNameOf, verdictAttributes, violationAttributes } from './attributes.ts';

const TIMEOUT_MS = 5000;
const MAX_EVENTS = 1024;

export interface Destination {
  endpoint: string;
  headers: Record<string, string>;
  content: boolean;
  instance: string;
  network: NetworkSettings;
}

/** An exchange that is over, with the violations that were new in it. */
export interface Report {
  exchange: ExchangeSummary;
  violations: AuditEvent[];
}

export type Delivery =
  | { type: 'taken'; rejected: number }
  /** `refused` would be again. `failed` is worth another try. */
  | { type: 'refused' | 'failed'; problem: string };

/** Makes a span of each exchange, and sends it. It lives in a thread of its own, and is all that loads the SDK. */
export class Sender {
  readonly #content: boolean;
  readonly #exporter: OTLPTraceExporter;
  readonly #tracer: Tracer;
  readonly #ended: ReadableSpan[] = [];
  #exchange = '';
  #rejected = 0;

  constructor({ endpoint, headers, content, instance, network }: Destination) {
    this.#content = content;
    this.#exporter = new OTLPTraceExporter({
      url: endpoint,
      headers,
      timeoutMillis: TIMEOUT_MS,
      httpAgentOptions: () => agentFor(new URL(endpoint), network),
    });
    // Ids follow from the exchange, so that one which is sent twice is the same span.
    const id = (from: number, to: number): string => sha256(instance + this.#exchange).toString('hex', from, to);
    const nothing = (): Promise<void> => Promise.resolve();
    this.#tracer = new TracerProvider({
      resource: resourceFromAttributes({
        [ATTR_SERVICE_NAME]: 'gatehouse',
        [ATTR_SERVICE_VERSION]: VERSION,
        [ATTR_SERVICE_INSTANCE_ID]: instance,
        [ATTR_HOST_NAME]: hostname(),
      }),
      idGenerator: { generateTraceId: () => id(0, 16), generateSpanId: () => id(16, 24) },
      spanLimits: { eventCountLimit: MAX_EVENTS },
      // The SDK's batching drops what a collector that is away did not take, and does not say how much.
      spanProcessors: [
        { onStart() {}, onEnd: (span) => this.#ended.push(span), forceFlush: nothing, shutdown: nothing },
      ],
    }).getTracer('gatehouse', VERSION);

    // The exporter tells of a partial success in its log only.
    const warn = (_message: string, detail: unknown): void =>
      void (this.#rejected += Number(/"rejectedSpans":"?(\d+)/.exec(String(detail))?.[1] ?? 0));
    diag.setLogger({ warn, error() {}, info() {}, debug() {}, verbose() {} }, DiagLogLevel.WARN);
  }

  async send(reports: Report[]): Promise<Delivery> {
    for (const report of reports) this.#trace(report);
    this.#rejected = 0;
    const error = await new Promise<Error | undefined>((resolve) =>
      this.#exporter.export(this.#ended.splice(0), (result) => resolve(result.error)),
    );
    if (!error) return { type: 'taken', rejected: Math.min(this.#rejected, reports.length) };
    // Only its status is repeated: a collector's own words could hold the key that it was sent.
    if ('code' in error && typeof error.code === 'number')
      return { type: 'refused', problem: `The collector answered ${error.code}. Check its URL and the headers.` };
    const cause = error.name === 'OTLPExporterError' ? 'it is overloaded' : error.message || systemCodeOf(error);
    return { type: 'failed', problem: `The collector cannot be reached: ${cause?.trim().replace(/\.$/, '')}.` };
  }

  #trace({ exchange, violations }: Report): void {
    const start = new Date(exchange.at);
    const end = new Date(start.getTime() + (exchange.durationMs ?? 0));
    this.#exchange = exchange.id;
    const span = this.#tracer.startSpan(spanNameOf(exchange), {
      kind: exchange.gate === 'model' ? SpanKind.CLIENT : SpanKind.INTERNAL,
      startTime: start,
      attributes: exchangeAttributes(exchange, this.#content),
    });
    const timeOf = ({ stage }: { stage: string }): Date => (stage === 'model.response' ? end : start);
    for (const verdict of exchange.verdicts)
      span.addEvent('gatehouse.verdict', verdictAttributes(verdict, this.#content), timeOf(verdict));
    for (const event of violations) span.addEvent(event.type, violationAttributes(event, this.#content), timeOf(event));
    if (errorTypeOf(exchange) !== undefined) span.setStatus({ code: SpanStatusCode.ERROR });
    span.end(end);
  }
}

/** Goes out as model traffic does: through the company's proxy, and trusting its authorities. */
function agentFor(url: URL, network: NetworkSettings): http.Agent {
  const [target, secure] = [addressOf(url), url.protocol === 'https:'];
  const dialer = new Dialer({ caFiles: network.caFiles, deadlineMs: TIMEOUT_MS, onSocket() {} });
  const connect = callbackify(async () => dialer.open(target, secure, proxyFor(network, target, secure)));
  const agent: http.Agent = secure ? new https.Agent() : new http.Agent();
  agent.createConnection = (_options, done): undefined => {
    if (done) connect(done);
  };
  return agent;
}
