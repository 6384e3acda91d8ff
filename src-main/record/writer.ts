import type { KeyObject } from 'node:crypto';
import { GatehouseError, messageOf, systemCodeOf } from '../contract/errors.ts';
import { free } from '../outline/memory.ts';
import { publicKeyOf } from '../signing/signatures.ts';
import { BacklogFile } from './backlog-file.ts';
import { Backlog } from './backlog.ts';
import { readHead, witnessedAct, type Head } from './chain.ts';
import { syncLog } from './database.ts';
import { recoverDrafts } from './drafts.ts';
import type { Write } from './entries.ts';
import type { Slices } from './erasure/slices.ts';
import { Store } from './store.ts';

const CHECKPOINT_DELAY_MS = 1000;
const RETRY_DELAY_MS = 1000;

export interface Opened {
  act: Head['act'];
  lastExchange: number;
}

/** Keeps a store written: signs it each second that it changes, and rides out a full disk or a lock. */
export class Writer {
  readonly #folder: string;
  readonly #key: KeyObject;
  readonly #draftsOwner: string;
  readonly #onProblem: (cause: string | null) => void;
  #store: Store | undefined;
  #backlog: Backlog | undefined;
  #backlogFile: BacklogFile | undefined;
  /** What earlier services could not write. */
  readonly #inherited: { file: BacklogFile; backlog?: Backlog }[];
  #refusedOne = false;
  #isFlushing = false;
  #recovered = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(folder: string, key: KeyObject, draftsOwner: string, onProblem: (cause: string | null) => void) {
    this.#folder = folder;
    this.#key = key;
    this.#draftsOwner = draftsOwner;
    this.#onProblem = onProblem;
    this.#inherited = BacklogFile.allIn(folder).map((file) => ({ file }));
  }

  open(): Opened {
    return (
      this.#attempt((store) => ({ act: store.act, lastExchange: store.lastExchange })) ?? {
        act: witnessedAct(readHead(this.#folder, publicKeyOf(this.#key)), undefined),
        lastExchange: 0,
      }
    );
  }

  /** Commits them in one transaction, or leaves them waiting in the backlog. */
  write(writes: Write[]): void {
    if (!this.#backlog) this.#attempt((store) => store.append(writes));
    if (this.#backlog) {
      for (const kept of writes.map((write) => this.#backlog?.add(write))) if (kept) this.#backlogFile?.add(kept);
      return;
    }

    free(writes.flatMap(({ message }) => [message?.wire, message?.decoded]));
    // An act's hash must reach the head at once, or deleting that act would not show.
    if (writes.some(({ entry }) => entry.type === 'act')) return this.#settle();
    this.#settleSoon();
    if (this.#store?.isFlushDue && !this.#isFlushing) void this.#flush();
  }

  /** One step of an erasure. Unlike a write, it fails aloud. */
  erase(step: keyof Slices, args: unknown[]): unknown {
    const run = ({ slices }: Store): unknown => (slices[step] as (...given: unknown[]) => unknown).apply(slices, args);
    const result = this.#backlog ? undefined : this.#attempt(run);
    if (this.#backlog) {
      const cause = `Erasing cannot go on, because the record cannot be written: ${this.#backlog.cause}.`;
      throw new GatehouseError('unavailable', `${cause} See \`gatehouse status\`.`);
    }
    if (step === 'restate' || step === 'eraseExchanges') this.#settleSoon();
    return result;
  }

  close(): void {
    this.#settle();
    this.#attempt((store) => this.#recover(store));
    clearTimeout(this.#timer);
    this.#store?.close();
    this.#store = undefined;
  }

  async #flush(): Promise<void> {
    this.#isFlushing = true;
    // If it fails, so will the flush, which says why.
    await syncLog(this.#folder).catch(() => {});
    this.#isFlushing = false;
    if (this.#store?.isFlushDue) this.#attempt((store) => store.flush());
  }

  #settleSoon(): void {
    this.#timer ??= setTimeout(() => this.#settle(), CHECKPOINT_DELAY_MS);
  }

  #settle(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#attempt((store) => {
      if (this.#backlog) {
        this.#catchUp(store, this.#backlog);
        this.#backlog = undefined;
        this.#backlogFile?.remove();
        this.#onProblem(null);
      }
      store.checkpoint();
    });
  }

  #catchUp(store: Store, backlog: Backlog): void {
    let tried: Write | undefined;
    const oneByOne = function* (): Generator<Write> {
      for (tried of backlog.writes()) yield tried;
    };
    try {
      store.append(oneByOne());
    } catch (error) {
      // What the database itself refuses would fail at every retry, and keep all that follows it waiting.
      const refused = /^SQLITE_(CONSTRAINT|TOOBIG)/.test(systemCodeOf(error) ?? '');
      this.#refusedOne = refused && tried !== undefined && backlog.giveUp(tried);
      throw error;
    }
  }

  #recover(store: Store): void {
    for (const each of this.#inherited.slice()) {
      each.backlog ??= each.file.read();
      // A crash can fall between a backlog's commit and the removal of its file.
      if (!store.hasGapFrom(each.backlog.from)) this.#catchUp(store, each.backlog);
      each.file.remove();
      this.#inherited.shift();
      store.checkpoint();
    }
    recoverDrafts(this.#folder, this.#draftsOwner, (drafts) => store.markInterrupted(drafts));
  }

  #attempt<Result>(work: (store: Store) => Result): Result | undefined {
    try {
      this.#store ??= Store.open(this.#folder, this.#key);
      // Only before our first write: later, what is unfinished is ours and still in flight.
      if (!this.#recovered) this.#recover(this.#store);
      this.#recovered = true;
      return work(this.#store);
    } catch (error) {
      this.#store?.close();
      this.#store = undefined;
      if (!this.#backlog) {
        this.#onProblem(messageOf(error));
        this.#backlog = new Backlog(messageOf(error));
        this.#backlogFile = BacklogFile.start(this.#folder, this.#backlog);
      }
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#settle(), this.#refusedOne ? 0 : RETRY_DELAY_MS);
      this.#refusedOne = false;
      return undefined;
    }
  }
}
