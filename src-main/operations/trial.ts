import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import type { Item, Stage, Verdict } from '../contract/exchange.ts';
import type { Pin, Policy, Settings } from '../contract/policy.ts';
import { homeAt, type Home } from '../home/paths.ts';
import type { Case } from '../judge/case.ts';
import { Judge } from '../judge/judge.ts';
import { PluginHost } from '../plugin-host/host.ts';
import { checkSettings } from '../plugin-host/manifest.ts';
import { PinStore, previewPin } from '../plugin-host/pins.ts';
import type { Runner } from '../plugin-host/runner.ts';
import { fullId } from '../policy/guardrails.ts';
import { DEFAULT_POLICY } from '../policy/defaults.ts';

const STDERR_LINES_SHOWN = 12;

/** A plugin to try: its settings are in the clear, and its code is in `pins`. */
export interface Candidate {
  pin: Pin;
  pins: PinStore;
}

export interface TrialCase {
  stage: Stage;
  agent: string;
  guardrails: readonly string[];
  items: readonly Item[];
}

/** A home that lasts as long as this process. */
export function scratchHome(): Home {
  const home = homeAt(mkdtempSync(join(tmpdir(), 'gatehouse-trial-')));
  process.once('exit', () => rmSync(home.root, { recursive: true, force: true, maxRetries: 3 }));
  return home;
}

/** Copies in a folder or a bundled plugin as pinning does, but signs nothing. */
export async function candidateFrom(source: string, settings: Settings, scratch: Home): Promise<Candidate> {
  const pins = new PinStore(scratch.pins);
  const { digest } = await previewPin(source);
  const manifest = await pins.add(source, digest);
  await checkSettings(manifest, settings);
  return { pins, pin: { alias: manifest.name, digest, source, manifest, settings, armed: [] } };
}

/** One plugin under a host and judge of its own, so that it shares no process, queue or state with live traffic. */
export class Trial {
  readonly pin: Pin;
  readonly runner: Runner;
  /** How often its process has crashed, timed out or broken the protocol. */
  failures = 0;
  readonly #host: PluginHost;
  readonly #judge: Judge;
  #stopped = false;

  constructor({ pin, pins }: Candidate, scratch: Home) {
    // Armed work waits its turn, where observed work would overflow its queue.
    this.pin = { ...pin, armed: pin.manifest.stages };
    this.#host = new PluginHost({
      home: scratch,
      pins,
      revealSecrets: (settings): Settings => settings,
      onHealthChange: (): void => void (this.failures += Number(this.runner.health.state === 'failed')),
    });
    this.#host.follow([this.pin]);
    this.runner = this.#host.runnerOf(this.pin);
    this.#judge = new Judge(this.#host);
  }

  /** Waits as long as a start may take. Null once it runs. */
  async startProblem(): Promise<string | null> {
    const { health } = this.runner;
    while (health.state === 'starting' && !this.#stopped) await this.runner.ready();
    return health.problem;
  }

  async started(): Promise<void> {
    const problem = await this.startProblem();
    if (problem === null) return;
    const cause = `${this.pin.alias} failed to start: ${problem.replace(/\.$/, '')}.`;
    throw new GatehouseError('invalid', [cause, ...this.stderr().map((line) => `  | ${line}`)].join('\n'));
  }

  verdict({ stage, agent, guardrails, items }: TrialCase): Promise<Verdict> {
    const defaultGuardrails = guardrails.map((id) => fullId(this.pin.alias, id));
    const policy: Policy = { ...DEFAULT_POLICY, plugins: [this.pin], defaultGuardrails };
    return this.verdictOn({ policy, stage, agent, session: null, items });
  }

  verdictOn(matter: Case): Promise<Verdict> {
    return this.#judge.verdict(this.pin, matter);
  }

  stderr(): string[] {
    return this.runner.health.stderr.split(/\r?\n/).filter(Boolean).slice(-STDERR_LINES_SHOWN);
  }

  stop(): Promise<void> {
    this.#stopped = true;
    return this.#host.stop();
  }
}
