import type { KeyObject } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import type { ExchangeSummary } from '../contract/exchange.ts';
import type { AuditEvent } from '../contract/figures.ts';
import type { Policy } from '../contract/policy.ts';
import type { ExportState, TelemetryChange, TelemetryStatus } from '../contract/telemetry.ts';
import type { Eraser } from '../erasing/eraser.ts';
import type { Audit } from '../figures/audit.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { Secrets } from '../policy/secrets.ts';
import { networkSettingsIn, withoutOwnProxy } from '../proxy/network-settings.ts';
import { sha256 } from '../signing/digest.ts';
import { publicKeyOf } from '../signing/signatures.ts';
import { Outbox } from './outbox.ts';
import type { Destination } from './sender.ts';
import { parseHeaders, setTelemetry } from './settings.ts';

const LAST_FLUSH_MS = 1000;
const IDLE: ExportState = { sent: 0, queued: 0, dropped: 0, lastSuccess: null, problem: null };

type Settings = NonNullable<Policy['telemetry']>;

interface Needs {
  keeper: PolicyKeeper;
  secrets: Secrets;
  audit: Audit;
  eraser: Eraser;
  recordKey: KeyObject;
  ownPort: () => number;
}

/** Exports exchanges and verdicts while the policy names a collector. */
export class Telemetry {
  readonly #needs: Needs;
  readonly #instance: string;
  /** By exchange, until it is over. */
  readonly #violations = new Map<string, AuditEvent[]>();
  #settings: Settings | undefined;
  #outbox: Outbox | undefined;

  constructor(needs: Needs) {
    this.#needs = needs;
    this.#instance = sha256(publicKeyOf(needs.recordKey)).toString('hex', 0, 16);
    needs.audit.on('event', (event) => {
      if (this.#outbox) this.#violations.set(event.exchange, [...(this.#violations.get(event.exchange) ?? []), event]);
    });
    needs.eraser.watch((erased) => this.#outbox?.drop(erased));
    needs.keeper.on('change', () => this.#followPolicy());
    this.#followPolicy();
  }

  get status(): TelemetryStatus {
    const { endpoint = null, content = false, headers = {} } = this.#settings ?? {};
    const state = this.#outbox?.state ?? IDLE;
    return { endpoint, content, headerNames: Object.keys(headers), instance: this.#instance, ...state };
  }

  async change({ headers: typed, ...rest }: TelemetryChange, passphrase: string | undefined): Promise<void> {
    const { keeper, secrets } = this.#needs;
    const headers =
      typed === undefined
        ? undefined
        : secrets.conceal(parseHeaders(typed), { additionalProperties: { writeOnly: true } });
    await keeper.change((policy) => setTelemetry(policy, { ...rest, headers }), passphrase);
  }

  /** After `Audit.note`, which says what is new in it. */
  note(exchange: ExchangeSummary): void {
    const outbox = this.#outbox;
    if (!outbox || exchange.outcome === 'pending' || exchange.awaiting.length > 0) return;
    if (exchange.agent === PROTECTION_TEST_AGENT) return;
    void this.#needs.audit.told.then(() => {
      // Findings are not sent, and would be most of what the queue holds.
      const verdicts = exchange.verdicts.map((verdict) => ({ ...verdict, findings: [], violations: [] }));
      outbox.add({ exchange: { ...exchange, verdicts }, violations: this.#violations.get(exchange.id) ?? [] });
      this.#violations.delete(exchange.id);
    });
  }

  async close(): Promise<void> {
    await this.#outbox?.flush(LAST_FLUSH_MS);
    await this.#outbox?.close();
  }

  /** What waits under the old settings is not sent under the new. */
  #followPolicy(): void {
    const settings = this.#needs.keeper.policy.telemetry;
    if (isDeepStrictEqual(settings, this.#settings)) return;
    void this.#outbox?.close();
    this.#violations.clear();
    this.#settings = settings;
    this.#outbox = settings && new Outbox(() => this.#destination(settings));
  }

  #destination({ endpoint, content, headers }: Settings): Destination {
    const { secrets, ownPort } = this.#needs;
    const network = withoutOwnProxy(networkSettingsIn(process.env), ownPort());
    try {
      const revealed = secrets.reveal(headers) as Record<string, string>;
      return { endpoint, content, headers: revealed, instance: this.#instance, network };
    } catch {
      throw new Error("The collector's headers were removed or edited. Set telemetry.headers again.");
    }
  }
}
