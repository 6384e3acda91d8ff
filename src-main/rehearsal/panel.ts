import { join } from 'node:path';
import type { Stage, Verdict } from '../contract/exchange.ts';
import type { Home } from '../home/paths.ts';
import type { Case } from '../judge/case.ts';
import { fingerprintOf } from '../judge/fingerprint.ts';
import { Trial } from '../operations/trial.ts';
import { PinStore } from '../plugin-host/pins.ts';
import { fullId } from '../policy/guardrails.ts';
import type { RecordedCase } from './cases.ts';
import { objectionOf, sessionKey, type Objection } from './replayed.ts';
import type { Stretch } from './stretches.ts';
import type { Contender } from './subjects.ts';

const NO_REASON = 'The plugin gave no reason';

interface Violation {
  /** The same for each time that the item is resent. */
  key: string;
  guardrail: string;
  reason: string;
}

export interface Explained extends Objection {
  reason: string;
  violations: Violation[];
}

/** One contender's plugins, each with a process, a memory and a data folder of its own. */
export class Panel {
  readonly contender: Contender;
  readonly #trials: Trial[];

  /** `scratch` lies directly in the home, so that a plugin finds the home from its `dataDir` as it does when live. */
  constructor(contender: Contender, home: Home, scratch: string) {
    this.contender = contender;
    const own = { ...home, pluginData: scratch, running: join(scratch, '.running') };
    const pins = new PinStore(contender.pinsFolder);
    this.#trials = contender.policy.plugins.map((pin) => new Trial({ pin, pins }, own));
  }

  /** How often a process has crashed or timed out, which takes down the calls beside it. */
  get failures(): number {
    return this.#trials.reduce((sum, { failures }) => sum + failures, 0);
  }

  async started(): Promise<void> {
    await Promise.all(this.#trials.map((trial) => trial.started()));
  }

  /**
   * Puts many exchanges' new items to each `perItem` plugin in one call, so that their verdicts then come from the
   * judge's memory. It decides nothing, and is given up once a plugin has failed, perhaps on a call too large for it.
   */
  async readAhead(news: Stretch['news'], agent: string): Promise<void> {
    const { policy } = this.contender;
    for (const [stage, items] of this.failures === 0 ? news : []) {
      const remembering = this.#askedAt(stage).filter(({ pin }) => pin.manifest.perItem);
      await Promise.all(remembering.map((trial) => trial.verdictOn({ policy, stage, agent, session: null, items })));
    }
  }

  async hear({ stopping, ...recorded }: RecordedCase, who: Pick<Case, 'agent' | 'session'>): Promise<Explained[]> {
    const { policy } = this.contender;
    const matter: Case = { ...recorded, policy, agent: who.agent, session: who.session };
    const verdicts = await Promise.all(this.#askedAt(matter.stage).map((trial) => trial.verdictOn(matter)));
    return verdicts.flatMap((verdict) => {
      const objection = objectionOf(verdict, stopping);
      return objection
        ? { ...objection, reason: verdict.reason || NO_REASON, violations: violationsIn(verdict, matter) }
        : [];
    });
  }

  async stop(): Promise<void> {
    await Promise.all(this.#trials.map((trial) => trial.stop()));
  }

  #askedAt(stage: Stage): Trial[] {
    return this.#trials.filter((_, at) => this.contender.policy.plugins[at]?.armed.includes(stage));
  }
}

function violationsIn({ plugin, decision, reason, findings }: Verdict, matter: Case): Violation[] {
  if (decision !== 'block') return [];
  // With no item to go by, a session's blocks for one reason are taken to be one.
  if (findings.length === 0) return [{ key: `${plugin} ${sessionKey(matter)} ${reason}`, guardrail: plugin, reason }];
  return findings.map((finding) => {
    const item = matter.items[Number(finding.item)];
    const guardrail = finding.guardrail === undefined ? plugin : fullId(plugin, finding.guardrail);
    const key = `${guardrail} ${matter.agent} ${item && fingerprintOf(item)}`;
    return { key, guardrail, reason: finding.reason ?? reason };
  });
}
