import { EventEmitter } from 'node:events';
import { existsSync, mkdirSync, renameSync, watch, type FSWatcher } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { ActSummary } from '../contract/api.ts';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import type { Policy } from '../contract/policy.ts';
import type { Forecast } from '../contract/rehearsal.ts';
import { SUFFIXES } from '../home/paths.ts';
import type { ActKey } from '../signing/act-key.ts';
import { readActs, writeAct, type ActChain, type Witness } from './acts.ts';
import type { Approval } from './approval.ts';
import type { Change } from './changes.ts';
import { DEFAULT_POLICY } from './defaults.ts';
import { isEnforcing, loosenings } from './loosens.ts';

const RESET: Change = { summary: 'Reset the policy', policy: DEFAULT_POLICY };
const RECHECK_DELAY_MS = 50;

export interface KeeperOptions {
  folder: string;
  key: ActKey;
  approval: Approval;
  witness: Witness;
  /** Puts an act's hash into the record. */
  recordAct(act: ActSummary): Promise<void>;
  /** What is known, at once, of what a policy would have stopped. */
  forecastOf(policy: Policy): Forecast;
}

/** Holds the policy in force. Only a signed act changes it. */
export class PolicyKeeper extends EventEmitter<{ change: [] }> {
  readonly #options: KeeperOptions;
  #chain: ActChain;
  #watcher: FSWatcher | undefined;
  #recheck: NodeJS.Timeout | undefined;

  constructor(options: KeeperOptions) {
    super();
    this.#options = options;
    const { witness } = options;
    this.#chain = this.#read(witness);
    // A crash can fall between writing an act and recording it.
    const unrecorded = this.#chain.problem ? [] : this.acts.slice(typeof witness === 'string' ? 0 : witness.seq);
    for (const act of unrecorded) void options.recordAct(act);
    this.#watch();
  }

  /** While `problem` is set this is the default policy, which must not be used to pass traffic. */
  get policy(): Policy {
    return (this.#chain.problem === null && this.#chain.policy) || DEFAULT_POLICY;
  }

  get acts(): readonly ActSummary[] {
    return this.#chain.acts;
  }

  get problem(): string | null {
    const { problem } = this.#chain;
    return (
      problem &&
      `The signed acts fail to verify: ${problem}. Model traffic is refused until you run \`gatehouse policy reset\`.`
    );
  }

  /** Signs the edit into force, after approval if it could loosen enforcement. An edit that changes nothing is no act. */
  async change(edit: (policy: Policy) => Change, passphrase: string | undefined): Promise<void> {
    const before = this.verifiedPolicy();
    const change = edit(before);
    if (isDeepStrictEqual(change.policy, before)) return;

    const { key, approval, folder } = this.#options;
    const privateKey = await key.unlock(key.status.state === 'ready' ? undefined : passphrase);
    const reasons = loosenings(before, change.policy);
    // With nothing armed, only the export to a collector needs approval.
    const title = isEnforcing(before) ? undefined : 'Change what Gatehouse sends to a collector?';
    if (reasons.length > 0) await approval.demand({ summary: change.summary, loosenings: reasons, title }, passphrase);
    // What was approved is a change to a policy that no longer stands.
    if (this.verifiedPolicy() !== before) return this.change(edit, passphrase);
    const rehearsal = armsMore(before, change.policy) ? this.#forecastOf(change.policy) : undefined;
    await this.#adopt(writeAct(folder, privateKey, this.acts.at(-1), { ...change, rehearsal }), change.policy);
  }

  /** Returns to the default policy. Acts that fail to verify, or whose key is lost, are set aside for a new chain. */
  async reset(passphrase: string | undefined): Promise<void> {
    const { key, approval, folder } = this.#options;
    this.#verify();
    if (this.problem === null && !key.lost) return this.change(() => RESET, passphrase);

    if (!key.lost) await key.unlock(passphrase);
    const request = {
      summary: RESET.summary,
      loosenings: ['Every plugin will be unpinned, and all traffic will pass.'],
    };
    await approval.demand(request, passphrase);
    if (key.lost) await key.replace();
    const privateKey = await key.unlock(undefined);
    this.close();
    if (existsSync(folder)) renameSync(folder, `${folder}${SUFFIXES.setAside}${Date.now()}`);
    const act = writeAct(folder, privateKey, undefined, RESET);
    this.#chain = { acts: [], policy: undefined, problem: null };
    this.#watch();
    await this.#adopt(act, RESET.policy);
  }

  async unlockKey(passphrase: string | undefined): Promise<void> {
    await this.#options.key.unlock(passphrase);
    this.emit('change');
  }

  async setPassphrase(current: string | undefined, next: string | null): Promise<void> {
    const { key, approval } = this.#options;
    // Before the dialog, which a client that is sent back for the passphrase would open twice.
    if (key.status.passphrase && current === undefined) {
      throw new GatehouseError('passphrase_required', 'Changing the passphrase needs the current one.');
    }
    const privateKey = await key.unlock(current);
    // Otherwise an agent could lock the user out of their own policy.
    if (approval.kind === 'dialog' && isEnforcing(this.policy)) {
      const loosening = 'Whoever knows the passphrase controls the policy.';
      await approval.demand({ summary: "Change the act key's passphrase", loosenings: [loosening] }, current);
    }
    await key.store(privateKey, next);
    this.emit('change');
  }

  close(): void {
    clearTimeout(this.#recheck);
    this.#watcher?.close();
  }

  #forecastOf(policy: Policy): Forecast {
    const { line, result } = this.#options.forecastOf(policy);
    return { line, result };
  }

  async #adopt(act: ActSummary, policy: Policy): Promise<void> {
    this.#chain = { acts: [...this.acts, act], policy, problem: null };
    this.emit('change');
    await this.#options.recordAct(act);
  }

  verifiedPolicy(): Policy {
    this.#verify();
    if (this.problem !== null) throw new GatehouseError('acts_broken', this.problem);
    return this.policy;
  }

  /** Once broken, the chain stays so until a reset or a restart. */
  #verify(): void {
    if (this.#chain.problem !== null) return;
    const stored = this.#read(this.acts.at(-1) ?? 'none');
    const problem = stored.problem ?? (stored.acts.length > this.acts.length ? 'an act was added from outside' : null);
    if (problem === null) return;
    this.#chain = { ...stored, problem };
    this.emit('change');
  }

  #read(witness: Witness): ActChain {
    try {
      return readActs(this.#options.folder, this.#options.key.publicKey, witness);
    } catch (error) {
      return { acts: [], policy: undefined, problem: `they cannot be read (${messageOf(error)})` };
    }
  }

  #watch(): void {
    const recheckSoon = (): void => {
      clearTimeout(this.#recheck);
      this.#recheck = setTimeout(() => this.#verify(), RECHECK_DELAY_MS);
    };
    try {
      mkdirSync(this.#options.folder, { recursive: true, mode: 0o700 });
      this.#watcher = watch(this.#options.folder, recheckSoon).on('error', recheckSoon);
    } catch {
      // Out of watches. The verified policy stays in force, and an edit shows at the next change or start.
    }
  }
}

function armsMore(before: Policy, after: Policy): boolean {
  return after.plugins.some(({ alias, armed }) => {
    const already = before.plugins.find((pin) => pin.alias === alias)?.armed ?? [];
    return armed.some((stage) => !already.includes(stage));
  });
}
