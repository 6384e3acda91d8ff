import { LRUCache } from 'lru-cache';
import { GatehouseError } from '../contract/errors.ts';
import type { NetworkSettings } from '../contract/network.ts';
import type { Run } from '../contract/takeover.ts';
import { branchOf, repositoryOf } from '../home/repository.ts';
import { newId } from './ids.ts';

export interface Place {
  /** The git working tree, or outside one the folder itself. */
  repo: string | null;
  branch: string | null;
}

/** The launches of `gatehouse run` that this service knows of. */
export class Runs {
  readonly #runs = new LRUCache<string, Run>({ max: 10_000 });

  constructor(inherited: [id: string, run: Run][] = []) {
    for (const [id, run] of inherited.toReversed()) this.#runs.set(id, run);
  }

  /** The most recently used first. */
  all(): [id: string, run: Run][] {
    return [...this.#runs];
  }

  /** Gives the id that ties traffic to this launch. */
  async start(agent: string, folder: string): Promise<string> {
    const repo = (repositoryOf(folder) ?? folder).toWellFormed();
    const run = newId();
    this.#runs.set(run, { agent, place: { repo, branch: await branchOf(repo) } });
    return run;
  }

  get(run: string): Run {
    const known = this.#runs.get(run);
    if (!known) throw new GatehouseError('not_found', `There is no run ${run}. Gatehouse may have restarted since.`);
    return known;
  }

  networkOf(run: string | undefined): NetworkSettings | undefined {
    return run === undefined ? undefined : this.#runs.get(run)?.network;
  }

  /** Agents switch branches. Traffic must not wait for a disk, so a switch shows from the exchange after next. */
  placeOf(run: string | undefined): Place {
    const place = run === undefined ? undefined : this.#runs.get(run)?.place;
    if (!place?.repo) return { repo: null, branch: null };
    void branchOf(place.repo).then((branch) => (place.branch = branch));
    return { ...place };
  }
}
