import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import { PermitCheck } from '../asking/permit-check.ts';
import { messageOf } from '../contract/errors.ts';
import type { Home } from '../home/paths.ts';
import { readKeyFile } from '../signing/key-file.ts';
import { cutShort, headProblem, lastLink, readHead, witnessedAct, type Head } from './chain.ts';
import { CHUNK_COLUMNS, decodeIds, messageDigest, type ChunkRow } from './chunk-format.ts';
import { databaseFile, openForReading } from './database.ts';
import { isAboutExchange, type Entry, type ExchangeEntry } from './entries.ts';
import { indexRow, type IndexRow } from './exchange-index.ts';
import { intactBytes, MessageReader, wireDigestOf } from './message-reader.ts';
import { summarize } from './summary.ts';
import { chainProblem, lastSigned } from './verify-chain.ts';

export interface RecordReport {
  entries: number;
  problems: string[];
  gaps: string[];
  act: Head['act'];
}

/** Checks the chain, its signatures, every stored byte and the index. It needs no service, and tolerates a running one. */
export function verifyRecord(home: Home): RecordReport {
  const publicKey = readKeyFile(home.recordKey)?.publicKey ?? '';
  // The head is read first, so that a running service cannot move it past what we then see.
  const head = readHead(home.record, publicKey);
  const report: RecordReport = { entries: 0, problems: [], gaps: [], act: witnessedAct(head, undefined) };
  if (!existsSync(databaseFile(home.record))) {
    if (head !== 'missing') report.problems.push("the record's database was removed");
    return report;
  }

  let db: Database | undefined;
  try {
    db = openForReading(home.record).exec('BEGIN');
    report.act = witnessedAct(head, db);
    report.entries = lastLink(db).seq;
    const permits = new PermitCheck(readKeyFile(home.actKey)?.publicKey);
    const problem = contentProblem(db, publicKey, head, report, permits) ?? permits.finish();
    if (problem !== undefined) report.problems.push(problem);
  } catch (error) {
    report.problems.push(`the record cannot be read: ${messageOf(error)}`);
  } finally {
    db?.close();
  }
  return report;
}

function contentProblem(
  db: Database,
  publicKey: string,
  head: ReturnType<typeof readHead>,
  report: RecordReport,
  permits: PermitCheck,
): string | undefined {
  // Each chunk is hashed once, however many messages it is part of.
  const intactChunks = new Map<number, { digest: string }>();
  for (const row of db.prepare<[], ChunkRow>(`SELECT ${CHUNK_COLUMNS} FROM chunks`).iterate()) {
    if (intactBytes(row)) intactChunks.set(row.id, { digest: row.digest });
  }

  const index = new IndexCheck(db);
  const messages = new MessageReader(db);
  const problem = chainProblem(db, publicKey, 1, Number.MAX_SAFE_INTEGER, (entry, row) => {
    if (entry.type === 'damage') report.problems.push(`on ${entry.written}, Gatehouse found that ${entry.found}`);
    if (entry.type === 'gap') report.gaps.push(describeGap(entry));
    if (entry.message) {
      const chunks = decodeIds(row.chunks).map((id) => intactChunks.get(id));
      const whole = chunks.every((chunk) => chunk !== undefined) && messageDigest(chunks) === entry.message.digest;
      if (!whole) return `the ${entry.type} stored with entry ${row.seq} was edited or removed`;
    }
    const body = (): string | undefined => {
      const message = entry.message && messages.read(entry.message, row.chunks);
      // A permit was signed for the bytes before the erasure.
      return message && !message.erased ? wireDigestOf(message) : undefined;
    };
    return permits.take(entry, body) ?? (isAboutExchange(entry) ? index.take(entry) : undefined);
  });
  if (problem === undefined && lastSigned(db) > report.entries) return cutShort(report.entries, lastSigned(db));
  // The head before the index, whose rows a cut tail leaves behind.
  return problem ?? headProblem(head, db) ?? index.finish();
}

const STOPPED_IN_GAP = 'Gatehouse stopped meanwhile, so exchanges of that time may be lost';

function describeGap(gap: Extract<Entry, { type: 'gap' }>): string {
  const { from, to, cause, lostBodies, lostEntries, cutShort } = gap;
  const lost =
    lostBodies + lostEntries === 0 ? 'nothing was lost' : `${lostEntries} entries and ${lostBodies} bodies were lost`;
  return `from ${from} to ${to} the record could not be written (${cause}); ${cutShort ? STOPPED_IN_GAP : lost}`;
}

/** Builds each index row again from the entries, since an edited one could hide an exchange from a filter. */
class IndexCheck {
  readonly #db: Database;
  readonly #stored: (seq: number) => IndexRow | undefined;
  readonly #open = new Map<number, ExchangeEntry[]>();
  #exchanges = 0;

  constructor(db: Database) {
    this.#db = db;
    const select = db.prepare<[number], IndexRow>('SELECT * FROM exchanges WHERE seq = ?');
    this.#stored = (seq): IndexRow | undefined => select.get(seq);
  }

  take(entry: ExchangeEntry): string | undefined {
    if (entry.type === 'request') this.#exchanges++;
    const entries = [...(this.#open.get(entry.exchange) ?? []), entry];
    const summary = summarize(entries);
    if (summary && !indexRow(summary).unfinished) {
      this.#open.delete(entry.exchange);
      return this.#compare(entries);
    }
    this.#open.set(entry.exchange, entries);
    return undefined;
  }

  finish(): string | undefined {
    const rows = this.#db.prepare<[], number>('SELECT count(*) FROM exchanges').pluck().get();
    const problem = [...this.#open.values()].map((entries) => this.#compare(entries)).find(Boolean);
    return problem ?? (rows === this.#exchanges ? undefined : 'the index lists an exchange that no entry records');
  }

  #compare(entries: ExchangeEntry[]): string | undefined {
    const summary = summarize(entries);
    if (!summary || isDeepStrictEqual(this.#stored(summary.seq), indexRow(summary))) return undefined;
    return `the index row of exchange ${summary.id} was edited or removed`;
  }
}
