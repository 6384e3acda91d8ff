import { route, type Calls } from './calls.ts';
import type { ForgetPreview, ForgetTarget, Forgotten, Storage } from './erasing.ts';
import type { Side } from './exchange.ts';

/** The routes that erase from the record, and tell what it takes on disk. */
export class ErasingClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  storage = (): Promise<Storage> => this.#calls.json('GET', '/storage');
  preview = (target: ForgetTarget): Promise<ForgetPreview> => this.#calls.json('POST', '/forget/preview', target);
  /** Settles once the bytes are in no file. */
  forget = (target: ForgetTarget): Promise<Forgotten> => this.#calls.json('POST', '/forget', target);
  /** A body as it is now, even if something was erased from it. */
  remains = async (id: string, side: Side): Promise<ArrayBuffer> =>
    (await this.#calls.send('GET', route`/exchanges/${id}/${side}/remains`)).arrayBuffer();
}
