import type { ExchangeSummary } from '../contract/exchange.ts';
import { intactEntry, lastLink, type EntryRow } from '../record/chain.ts';
import { openForReading } from '../record/database.ts';
import { isAboutExchange, type Stored } from '../record/entries.ts';
import { tag } from '../record/exchange-index.ts';
import { summarize } from '../record/summary.ts';

type Row = Pick<EntryRow, 'json' | 'digest'>;

/** The record at one moment. It is open for one question only, so that it is in the way of no erasing. */
export class Snapshot {
  readonly db: ReturnType<typeof openForReading>;
  /** The `seq` of the newest entry. */
  readonly end: number;

  constructor(folder: string) {
    this.db = openForReading(folder).exec('BEGIN');
    this.end = lastLink(this.db).seq;
  }

  /** The entries after this one that are about no exchange, oldest first. */
  notesAfter(seq: number): Stored[] {
    const select = 'SELECT json, digest FROM entries WHERE exchange IS NULL AND seq > ? ORDER BY seq';
    return intact(this.db.prepare<[number], Row>(select).all(seq));
  }

  /** The exchanges that meet the condition and that some plugin blocked, oldest first. */
  *blocked({ sql, values }: { sql: string; values: unknown[] }): Generator<ExchangeSummary> {
    const select = this.db.prepare<unknown[], number>(
      `SELECT seq FROM exchanges WHERE ${sql} AND instr(tags, ?) ORDER BY +seq`,
    );
    const entriesOf = this.db.prepare<[number], Row>(
      'SELECT json, digest FROM entries WHERE exchange = ? ORDER BY seq',
    );
    for (const seq of select.pluck().all(...values, tag('verdict', 'block'))) {
      const summary = summarize(intact(entriesOf.all(seq)).filter(isAboutExchange));
      if (summary) yield summary;
    }
  }

  close(): void {
    this.db.close();
  }
}

function intact(rows: Row[]): Stored[] {
  return rows.flatMap((row) => intactEntry(row) ?? []);
}
