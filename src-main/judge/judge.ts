import { messageOf } from '../contract/errors.ts';
import type { Finding, Verdict } from '../contract/exchange.ts';
import type { Pin } from '../contract/policy.ts';
import type { PluginHost } from '../plugin-host/host.ts';
import type { Runner } from '../plugin-host/runner.ts';
import { Asker, MAX_FINDINGS } from './ask.ts';
import type { Case } from './case.ts';
import { isOmitted } from './lease.ts';
import { seatOf, select } from './select.ts';

type Ruling = Omit<Verdict, 'stage' | 'plugin' | 'mode' | 'ms'>;

/** The one way in which anything, at any stage, gets a verdict from a plugin. */
export class Judge {
  readonly #host: PluginHost;
  /** Memory lasts as long as the runner does, and so as long as the pin and settings. */
  readonly #askers = new WeakMap<Runner, Asker>();

  constructor(host: PluginHost) {
    this.#host = host;
  }

  /** Never rejects. The pin must be held in the host. */
  async verdict(pin: Pin, matter: Case): Promise<Verdict> {
    const started = performance.now();
    const ruling = await this.#rule(pin, matter).catch((error: unknown): Ruling => ({
      decision: 'error',
      reason: `Judging failed: ${messageOf(error)}`,
      findings: [],
    }));
    return { ...seatOf(pin, matter.stage), ...ruling, ms: Math.round((performance.now() - started) * 10) / 10 };
  }

  async #rule(pin: Pin, matter: Case): Promise<Ruling> {
    const { stage, agent, session, unreadable } = matter;
    const { guardrails, notRun, items, settled } = select(pin, matter);
    const omitted = items.filter((item) => isOmitted(item, pin.manifest.content)).map(({ id }) => id);
    const noted = { ...(notRun.length > 0 && { notRun }), ...(omitted.length > 0 && { omitted }) };
    if (settled) return { ...settled, findings: [], ...noted };

    const { mode } = seatOf(pin, stage);
    const asked = await this.#askerFor(pin).ask({
      mode,
      stage,
      agent,
      guardrails,
      items,
      session: session ?? undefined,
    });
    const findings = bounded(asked.findings ?? []);
    const ruling: Ruling = {
      decision: asked.decision,
      reason: asked.reason ?? findings[0]?.reason ?? '',
      findings,
      ...noted,
    };
    if (asked.repeat) ruling.repeat = true;
    if (asked.recalled) ruling.recalled = true;

    // An allow speaks only for what the plugin saw, or padding would be a way through.
    const unseen =
      unreadable ??
      (omitted.length > 0 ? "An item is over the plugin's ceiling (maxItemBytes), and was not judged" : undefined);
    return asked.decision === 'allow' && unseen !== undefined
      ? { ...ruling, decision: 'error', reason: unseen }
      : ruling;
  }

  #askerFor(pin: Pin): Asker {
    const runner = this.#host.runnerOf(pin);
    return this.#askers.getOrInsertComputed(runner, () => new Asker(pin.manifest, (params) => runner.judge(params)));
  }
}

/** Past the bound, one finding for each item, so that `allow` still sees as many items as it can. */
function bounded(findings: Finding[]): Finding[] {
  if (findings.length <= MAX_FINDINGS) return findings;
  return [...Map.groupBy(findings, ({ item }) => item).values()]
    .flatMap((ofItem) => ofItem.slice(0, 1))
    .slice(0, MAX_FINDINGS);
}
