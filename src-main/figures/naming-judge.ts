import { createHmac, type KeyObject } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Verdict, ViolationTag } from '../contract/exchange.ts';
import type { Pin } from '../contract/policy.ts';
import type { Case } from '../judge/case.ts';
import { fingerprintOf } from '../judge/fingerprint.ts';
import { Judge } from '../judge/judge.ts';
import type { PluginHost } from '../plugin-host/host.ts';
import { signBytes } from '../signing/signatures.ts';
import { quotingNothing } from './safe-reason.ts';
import { reasonOf } from './violations.ts';

const ID_BYTES = 8;

/** The judge of recorded traffic. While the items are at hand, it names the violations in each block. */
export class NamingJudge extends Judge {
  /** Ids are keyed, or a short secret could be guessed from one. The key is in no entry and no export. */
  readonly #key: Buffer;
  readonly #safeReasons = new LRUCache<string, string>({ max: 5000 });

  constructor(host: PluginHost, recordKey: KeyObject) {
    super(host);
    // An Ed25519 signature is the same each time, and this one is shown to nobody.
    this.#key = signBytes(recordKey, Buffer.from('gatehouse.violation-ids 1'));
  }

  override async verdict(pin: Pin, matter: Case): Promise<Verdict> {
    const verdict = await super.verdict(pin, matter);
    return verdict.decision === 'block' ? { ...verdict, violations: this.#tags(verdict, matter) } : verdict;
  }

  #tags(verdict: Verdict, { agent, session, stage, items }: Case): ViolationTag[] {
    const { plugin, findings } = verdict;
    const idOf = (...what: unknown[]): string =>
      createHmac('sha256', this.#key)
        .update(JSON.stringify([agent, session, plugin, ...what]))
        .digest()
        .toString('hex', 0, ID_BYTES);
    const itemsById = new Map(items.map((item) => [item.id, item]));
    const positions = Map.groupBy(findings.keys(), (position) => {
      const item = itemsById.get(findings[position]?.item ?? '');
      return idOf(findings[position]?.guardrail, item && fingerprintOf(item));
    });
    // With no item named, a history that grows can be recognised only by the reason that it is blocked for.
    if (findings.length === 0)
      positions.set(stage === 'model.request' ? idOf(verdict.reason) : idOf(items.map(fingerprintOf)), []);

    let unquote: ((reason: string) => string) | undefined;
    return [...positions].map(([id, at]) => {
      const tag = { id, findings: at };
      const given = reasonOf(verdict, tag);
      const reason = this.#safeReasons.get(id + given) ?? (unquote ??= quotingNothing(findings, items))(given);
      this.#safeReasons.set(id + given, reason);
      return reason === given ? tag : { ...tag, reason };
    });
  }
}
