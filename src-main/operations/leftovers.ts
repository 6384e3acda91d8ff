import { messageOf } from '../contract/errors.ts';
import { warn } from '../home/log.ts';
import type { Parts } from './parts.ts';

type Needs = Pick<Parts, 'keeper' | 'host' | 'pins' | 'secrets'>;

/** Deletes the pinned copies and secrets that neither the policy nor an exchange under way refers to. */
export class Leftovers {
  readonly #needs: Needs;
  #changes = 0;

  constructor(needs: Needs) {
    this.#needs = needs;
    needs.host.onRetired = (): void => this.#sweep();
    this.#sweep();
  }

  /** A change stores its copy and its secrets before it is approved and signed, so nothing is deleted meanwhile. */
  async after(change: () => Promise<void>): Promise<void> {
    this.#changes++;
    try {
      await change();
    } finally {
      this.#changes--;
      this.#sweep();
    }
  }

  #sweep(): void {
    const { keeper, host, pins, secrets } = this.#needs;
    // While the acts are in doubt, so is what they refer to.
    if (this.#changes > 0 || keeper.problem !== null) return;
    const inUse = [...keeper.policy.plugins, ...host.held];
    try {
      pins.prune(inUse);
      secrets.prune([...inUse.map(({ settings }) => settings), keeper.policy.telemetry?.headers ?? {}]);
    } catch (error) {
      warn(`An unused pin or secret could not be deleted: ${messageOf(error)}`);
    }
  }
}
