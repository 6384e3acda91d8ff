import type { Database, Statement } from 'better-sqlite3';
import type { EntryRow } from './chain.ts';
import { openForReading } from './database.ts';
import type { IndexRow } from './exchange-index.ts';
import { MessageReader } from './message-reader.ts';
import { ResendReader } from './resend-reader.ts';
import { walkSession, type Walk } from './session-walk.ts';
import { StoredExchange } from './stored-exchange.ts';

const MAPPED_BYTES = 1024 ** 3;
/** For what follows the history in each request. The history itself is kept by its conversation's reader. */
const SHARED_BYTES = 4 * 1024 * 1024;

/** The record, for those who go through much of it. No statement stays open, so the writer never waits. */
export class ReplaySource {
  readonly #db: Database;
  readonly #messages: MessageReader;
  readonly #entriesOf: Statement<[number], EntryRow>;

  constructor(folder: string) {
    this.#db = openForReading(folder);
    // Conversations lie interleaved, so each page is visited often, and a read call each time would add up.
    this.#db.pragma(`mmap_size = ${MAPPED_BYTES}`);
    this.#messages = new MessageReader(this.#db, SHARED_BYTES);
    this.#entriesOf = this.#db.prepare('SELECT * FROM entries WHERE exchange = ? ORDER BY seq');
  }

  /** These exchanges by conversation, each oldest first. */
  conversations(seqs: readonly number[]): IndexRow[][] {
    const select = 'SELECT * FROM exchanges WHERE seq IN (SELECT value FROM json_each(?)) ORDER BY seq';
    const rows = this.#db.prepare<[string], IndexRow>(select).all(JSON.stringify(seqs));
    return [...Map.groupBy(rows, ({ agent, session, subagent }) => `${agent} ${session} ${subagent}`).values()];
  }

  /** For one conversation at a time. A request's body is good until the next one is read. */
  loader(): (index: IndexRow) => StoredExchange {
    const reader = new ResendReader(this.#db, this.#messages);
    return (index) => new StoredExchange(index, this.#entriesOf.all(index.seq), reader);
  }

  walk(walk: Walk): Generator<StoredExchange> {
    return walkSession({ db: this.#db, load: this.loader() }, walk);
  }
}
