import type { ApprovalKind } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { ActKey } from '../signing/act-key.ts';
import type { ApprovalRequest, Approver } from './approver.ts';

/** The agent has a shell and can read the API token, so loosening takes the strongest proof of a person that we have. */
export class Approval {
  readonly #key: ActKey;
  readonly #approver: Approver | undefined;
  #asking = false;

  constructor(key: ActKey, approver: Approver | undefined) {
    this.#key = key;
    this.#approver = approver;
  }

  get kind(): ApprovalKind {
    if (this.#approver) return 'dialog';
    return this.#key.status.passphrase && !this.#key.lost ? 'passphrase' : 'token';
  }

  async demand(request: ApprovalRequest, passphrase: string | undefined): Promise<void> {
    if (this.#approver) return this.#ask(this.#approver, request);
    if (this.kind === 'token') return;
    if (passphrase === undefined) {
      throw new GatehouseError('passphrase_required', `This needs the passphrase. ${request.loosenings.join(' ')}`);
    }
    await this.#key.unlock(passphrase);
  }

  async #ask(approver: Approver, request: ApprovalRequest): Promise<void> {
    // A second dialog could slip under a click that was meant for the first.
    if (this.#asking)
      throw new GatehouseError('conflict', 'Another change is waiting for approval. Answer that first.');
    this.#asking = true;
    try {
      if (!(await approver(request))) throw new GatehouseError('not_approved', 'The change was not approved.');
    } finally {
      this.#asking = false;
    }
  }
}
