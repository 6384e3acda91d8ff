import { EventEmitter } from 'node:events';
import { GatehouseError, messageOf, stopping } from '../contract/errors.ts';
import { INSTALL } from '../home/install.ts';
import type { Home } from '../home/paths.ts';
import { ownMemory } from '../outline/memory.ts';
import type { Head } from './chain.ts';
import { withoutCredentials } from './credentials.ts';
import { Drafts } from './drafts.ts';
import type { Entry, Message, ResponseEntry, Write } from './entries.ts';
import type { Slices } from './erasure/slices.ts';
import { GroupCommit } from './group-commit.ts';
import type { Queries } from './queries.ts';
import { NEEDS_SEARCH, SearchPace } from './search-pace.ts';
import { Thread } from './thread.ts';
import { TOO_SLOW, WriterQueue } from './writer-queue.ts';
import type { Writer } from './writer.ts';

const COMMIT_PATIENCE_MS = 1000;
const QUERY_PATIENCE_MS = 20_000;

/** The record, as the main thread sees it. Writes, queries and searches each run in a thread of their own. */
export class Recorder extends EventEmitter<{ health: [] }> {
  /** Why the record cannot be written at the moment. */
  problem: string | null = null;
  readonly searchPace = new SearchPace((...step) => this.#reader('searcher').call('indexSome', step));
  readonly #home: Home;
  readonly #drafts: Drafts;
  #writer: Thread<Writer, string | null>;
  readonly #readers = new Map<'reader' | 'searcher', Thread<Queries>>();
  readonly #queue = new WriterQueue();
  /** Under load, a message to the thread and a transaction for each write would cost more than the writes do. */
  readonly #writes = new GroupCommit<Write>((writes) => this.#commit(writes));
  #cause: string | null = null;
  #lastExchange = 0;
  #closed = false;

  constructor(home: Home) {
    super();
    this.#home = home;
    this.#drafts = new Drafts(home.record);
    this.#writer = this.#startWriter();
  }

  /** Gives the newest act that the record has seen. */
  async open(): Promise<Head['act']> {
    const { act, lastExchange } = await this.#writer.call('open', []);
    this.#lastExchange = lastExchange;
    return act;
  }

  /** Follows the clock, so that it keeps rising even if the store could not be read at start-up. */
  nextExchange(): number {
    this.#lastExchange = Math.max(this.#lastExchange + 1, Date.now());
    return this.#lastExchange;
  }

  /**
   * Settles when the entry is committed, or after a second. It never rejects: recording stops nothing.
   * The message's bytes are handed over, not copied, so nothing may read them afterwards.
   * What is not `urgent`, because no agent waits for it, may wait a moment to share a commit.
   */
  write(entry: Entry, message?: Message, urgent = true): Promise<void> {
    if (message) this.searchPace.noteWrite();
    if (this.#closed) return Promise.resolve();
    const sent = this.#send({ entry, message: message && safeToStore(message) }, urgent);
    return within(COMMIT_PATIENCE_MS, sent).then(() => {});
  }

  /** Makes a reply safe against a crash sooner than `write` can, and says whether it did. The entry must follow. */
  draft(entry: ResponseEntry, message: Message): boolean {
    return !this.#closed && this.#drafts.put({ entry, message: safeToStore(message) });
  }

  /** Settles when every write so far can be read. */
  async committed(): Promise<void> {
    if (await within(QUERY_PATIENCE_MS, this.#writes.flush())) return;
    throw new GatehouseError('unavailable', `The record is behind, because ${TOO_SLOW}. Try again in a moment.`);
  }

  /** A query sees every write that was made before it. */
  async query<Name extends keyof Queries>(
    name: Name,
    ...args: Parameters<Queries[Name]>
  ): Promise<ReturnType<Queries[Name]>> {
    const reader = this.#reader('reader');
    await this.committed();
    const answer = reader.call(name, args).catch((error: unknown) => {
      if (messageOf(error) !== NEEDS_SEARCH) throw error;
      return this.#reader('searcher').call(name, args);
    });
    this.searchPace.yieldTo(answer);
    return answer;
  }

  erase<Step extends keyof Slices>(step: Step, ...args: Parameters<Slices[Step]>): Promise<ReturnType<Slices[Step]>> {
    if (this.#closed) return Promise.reject(stopping());
    return this.#writer.call('erase', [step, args]) as Promise<ReturnType<Slices[Step]>>;
  }

  /** Ends the reading threads, and with them all that they remember. The next query starts a new one. */
  async renewReaders(): Promise<void> {
    const old = [...this.#readers.values()];
    this.#readers.clear();
    await this.#writes.flush();
    await Promise.all(old.map((reader) => reader.retire()));
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.searchPace.stop();
    // The readers go first: the last connection to close folds the log into the database, and must be able to write.
    await Promise.all([...this.#readers.values()].map((reader) => reader.terminate()));
    await this.#writes.flush();
    if (!this.#writer.ended) await this.#writer.call('close', []);
    await this.#writer.terminate();
    this.#drafts.close();
  }

  #reader(role: 'reader' | 'searcher'): Thread<Queries> {
    const running = this.#readers.get(role);
    if (running && !running.ended) return running;
    if (this.#closed) throw stopping();
    const started = new Thread<Queries>(INSTALL.recordReader, { home: this.#home, searches: role === 'searcher' });
    this.#readers.set(role, started);
    return started;
  }

  async #send(offered: Write, urgent: boolean): Promise<void> {
    const write = this.#queue.admit(offered);
    if (write !== offered && this.problem === null) this.#report(TOO_SLOW);
    try {
      if (write) await this.#writes.add(write, urgent);
      if (offered.entry.type === 'response') this.#drafts.drop(offered.entry.exchange);
    } catch (error) {
      this.#report(messageOf(error));
    }
    const gap = write && this.#queue.release(write);
    if (!gap) return;
    void this.write(gap);
    if (this.#cause === TOO_SLOW) this.#report(null);
  }

  #commit(writes: Write[]): Promise<void> {
    if (this.#writer.ended) this.#writer = this.#startWriter();
    const bodies = writes.flatMap(({ message }) => [message?.wire, message?.decoded]);
    return this.#writer.call('write', [writes], ownMemory(bodies));
  }

  #startWriter(): Thread<Writer, string | null> {
    this.#report(null);
    const start = { home: this.#home, draftsOwner: this.#drafts.owner };
    return new Thread<Writer, string | null>(INSTALL.recordWriter, start, (cause) => this.#report(cause));
  }

  #report(cause: string | null): void {
    this.#cause = cause;
    this.problem =
      cause &&
      `The record cannot be written: ${cause}. Traffic goes on. Check the disk, and that no other program holds ${this.#home.record}.`;
    this.emit('health');
  }
}

function safeToStore(message: Message): Message {
  return { ...message, headers: withoutCredentials(message.headers) };
}

/** Says whether the work was done in time. */
function within(ms: number, work: Promise<void>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    void work.finally(() => clearTimeout(timer)).then(() => resolve(true));
  });
}
