import { existsSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { PermitCheck } from '../asking/permit-check.ts';
import { messageOf } from '../contract/errors.ts';
import type { Home } from '../home/paths.ts';
import { readKeyFile } from '../signing/key-file.ts';
import { cutShort, headProblem, lastLink, readHead, witnessedAct, type Head } from './chain.ts';
import { decodeIds } from './chunk-format.ts';
import { databaseFile, openForReading } from './database.ts';
import { isAboutExchange, type Entry } from './entries.ts';
import { MessageReader, wireDigestOf } from './message-reader.ts';
import { chainProblem, lastSigned } from './verify-chain.ts';
import { ChunkCheck } from './verify-chunks.ts';
import { IndexCheck } from './verify-index.ts';

const STEPS_PER_NOTICE = 5000;

/** Is told the share that is done. */
export type OnProgress = (share: number) => void;

export interface RecordReport {
  entries: number;
  problems: string[];
  gaps: string[];
  act: Head['act'];
}

/** Checks the chain, its signatures, every stored byte and the index. It needs no service, and tolerates a running one. */
export function verifyRecord(home: Home, onProgress?: OnProgress): RecordReport {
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
    const problem = contentProblem(db, publicKey, head, report, permits, onProgress) ?? permits.finish();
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
  onProgress: OnProgress | undefined,
): string | undefined {
  const chunkCount = db.prepare<[], number>('SELECT count(*) FROM chunks').pluck().get() ?? 0;
  const total = chunkCount + report.entries;
  let done = 0;
  const step = (): void => {
    if (++done % STEPS_PER_NOTICE === 0) onProgress?.(done / total);
  };
  const chunks = new ChunkCheck(db, chunkCount, step);
  const index = new IndexCheck(db);
  const messages = new MessageReader(db);
  const problem = chainProblem(db, publicKey, 1, Number.MAX_SAFE_INTEGER, (entry, row) => {
    step();
    if (entry.type === 'damage') report.problems.push(`on ${entry.written}, Gatehouse found that ${entry.found}`);
    if (entry.type === 'gap') report.gaps.push(describeGap(entry));
    if (entry.message && !chunks.isWhole(decodeIds(row.chunks), entry.message))
      return `the ${entry.type} stored with entry ${row.seq} was edited or removed`;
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
