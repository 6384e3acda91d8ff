import { route, type Calls } from './calls.ts';
import type { ForgetPreview, ForgetTarget, Forgotten, Storage } from './erasing.ts';
import { GatehouseError } from './errors.ts';
import type { Side } from './exchange.ts';

/** The routes that erase from the record, and tell what it takes on disk. */
export class ErasingClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  storage = (): Promise<Storage> => this.#calls.json('GET', '/storage');
  preview = (target: ForgetTarget): Promise<ForgetPreview> => this.#long('/forget/preview', target);
  /** Settles once the bytes are in no file. */
  forget = (target: ForgetTarget): Promise<Forgotten> => this.#long('/forget', target);
  /** A body as it is now, even if something was erased from it. */
  remains = async (id: string, side: Side): Promise<ArrayBuffer> =>
    (await this.#calls.send('GET', route`/exchanges/${id}/${side}/remains`)).arrayBuffer();

  /** An answer that took long has had its status, and so tells of a failure in its body. */
  async #long<Result extends object>(path: string, target: ForgetTarget): Promise<Result> {
    const answer = await this.#calls.json<Result | { error: string }>('POST', path, target);
    if ('error' in answer) throw new GatehouseError('unavailable', answer.error);
    return answer;
  }
}
