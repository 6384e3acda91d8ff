import { LRUCache } from 'lru-cache';
import { branchOf, repositoryOf } from '../home/repository.ts';
import { newId } from './ids.ts';

export interface Place {
  /** The git working tree, or outside one the folder itself. */
  repo: string | null;
  branch: string | null;
}

/** The launches of `gatehouse run` that this service knows of. */
export class Runs {
  readonly #places = new LRUCache<string, Place>({ max: 10_000 });

  /** Gives the id that ties traffic to this launch. */
  async start(folder: string): Promise<string> {
    const repo = (repositoryOf(folder) ?? folder).toWellFormed();
    const run = newId();
    this.#places.set(run, { repo, branch: await branchOf(repo) });
    return run;
  }

  /** Agents switch branches. Traffic must not wait for a disk, so a switch shows from the exchange after next. */
  placeOf(run: string | undefined): Place {
    const place = run === undefined ? undefined : this.#places.get(run);
    if (!place?.repo) return { repo: null, branch: null };
    void branchOf(place.repo).then((branch) => (place.branch = branch));
    return { ...place };
  }
}
