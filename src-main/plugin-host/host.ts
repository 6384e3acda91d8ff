import { rmSync } from 'node:fs';
import type { Pin } from '../contract/policy.ts';
import { canonicalJson } from '../outline/json.ts';
import { Runner, type RunnerServices } from './runner.ts';

/** Runs the plugins of the policy in force, and those of older policies that an exchange still holds. */
export class PluginHost {
  /** Called when the last holder of a plugin has let go. */
  onRetired: (() => void) | undefined;
  readonly #services: RunnerServices;
  readonly #running = new Map<string, { pin: Pin; runner: Runner; holders: number }>();
  readonly #identities = new WeakMap<Pin, string>();
  #releasePolicy = (): void => {};

  constructor(services: RunnerServices) {
    this.#services = services;
    rmSync(services.home.running, { recursive: true, force: true });
  }

  get held(): Pin[] {
    return [...this.#running.values()].map(({ pin }) => pin);
  }

  /** A plugin whose code and settings are unchanged keeps its process. */
  follow(pins: readonly Pin[]): void {
    const releaseOld = this.#releasePolicy;
    this.#releasePolicy = this.hold(pins);
    releaseOld();
  }

  /** Keeps these plugins running until the returned function is called. */
  hold(pins: readonly Pin[]): () => void {
    const held = pins.map((pin) => {
      const identity = this.#identityOf(pin);
      const entry = this.#running.getOrInsertComputed(identity, () => ({
        pin,
        runner: new Runner(pin, this.#services),
        holders: 0,
      }));
      entry.holders++;
      return { identity, entry };
    });
    return () => {
      for (const { identity, entry } of held) {
        if (--entry.holders > 0) continue;
        this.#running.delete(identity);
        void entry.runner.stop();
        this.onRetired?.();
      }
    };
  }

  /** The pin must be held. */
  runnerOf(pin: Pin): Runner {
    const entry = this.#running.get(this.#identityOf(pin));
    if (!entry) throw new Error(`The plugin ${pin.alias} is not running`);
    return entry.runner;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#running.values()].map(({ runner }) => runner.stop()));
  }

  #identityOf(pin: Pin): string {
    let identity = this.#identities.get(pin);
    if (identity === undefined)
      this.#identities.set(pin, (identity = canonicalJson([pin.alias, pin.digest, pin.settings])));
    return identity;
  }
}
