import { GatehouseError } from '../contract/errors.ts';
import type { Home } from '../home/paths.ts';
import { headProblem, intactEntry, readHead, type EntryRow } from '../record/chain.ts';
import { decodeIds, messageDigest } from '../record/chunk-format.ts';
import type { LongRead } from '../record/long-read.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { chainProblemAround } from '../record/verify-chain.ts';
import { signerOf } from './signer.ts';

const MOST_GAPS = 20;
const END = Number.MAX_SAFE_INTEGER;

export function refusal(problem: string): GatehouseError {
  return new GatehouseError(
    'conflict',
    `Nothing was exported, because the record fails verification: ${problem}. Run \`gatehouse verify\`.`,
  );
}

/** Some exchanges, whose entries were followed to a signature and whose every chunk was hashed. */
export class CheckedContent {
  readonly record: LongRead;
  /** By `seq`, oldest first. */
  readonly exchanges: number[];
  /** What the record lost in that time, as clauses. */
  readonly gaps: string[];
  readonly #digests = new Map<number, { digest: string }>();
  /** For each exchange, the digests of the entries that were checked. */
  readonly #checked = new Map<number, string[]>();

  /** Throws if anything does not verify. */
  constructor(home: Home, record: LongRead, exchanges: number[]) {
    this.record = record;
    this.exchanges = exchanges;
    const { publicKey } = signerOf(home);
    const head = readHead(home.record, publicKey);
    const spans = exchanges.map((seq) => this.#checkExchange(seq)).toSorted((a, b) => a.from - b.from);
    const notices = record.notices();
    const nextSigned = record.db.prepare<[number], number | null>('SELECT min(seq) FROM checkpoints WHERE seq >= ?');

    let checkedTo = 0;
    for (const { from, to } of spans) {
      if (to <= checkedTo) continue;
      const start = Math.max(from, checkedTo + 1);
      const problem = chainProblemAround(record.db, publicKey, head, start, to);
      if (problem !== undefined) throw refusal(problem);
      checkedTo = nextSigned.pluck().get(to) ?? END;
      // The checkpoint after a damage entry signs what came before it only as it was found.
      for (const { seq, entry } of notices)
        if (entry.type === 'damage' && seq > start && seq <= checkedTo) throw refusal(entry.found);
    }
    const problem = headProblem(head, record.db);
    if (problem !== undefined) throw refusal(problem);

    const [began = '', ended = ''] = [exchanges[0], exchanges.at(-1)].map((seq = 0) => this.load(seq).summary().at);
    this.gaps = notices
      .flatMap(({ entry }) => {
        if (entry.type === 'damage' && entry.written >= began)
          return `on ${entry.written} the record was found damaged`;
        const lost = entry.type === 'gap' && entry.lostBodies + entry.lostEntries > 0;
        return lost && entry.to >= began && entry.from <= ended
          ? `traffic from ${entry.from} to ${entry.to} was lost`
          : [];
      })
      .slice(0, MOST_GAPS);
  }

  /** The exchange as it was when it was checked, without the entries that came since. */
  load(seq: number): StoredExchange {
    const checked = this.#checked.get(seq) ?? [];
    const stored = this.record.exchange(seq, checked.length);
    const isAsChecked = (row: EntryRow, at: number): boolean => stateOf(row) === checked[at];
    if (stored?.rows.length === checked.length && stored.rows.every(isAsChecked)) return stored;
    throw changed();
  }

  /** Checks its messages, and gives the stretch of the chain that has to vouch for it. */
  #checkExchange(seq: number): { from: number; to: number } {
    const stored = this.record.exchange(seq);
    if (!stored) throw changed();
    const { id, outcome, awaiting } = stored.summary();
    if (!stored.request) throw refusal(`the request of exchange ${id} was edited or removed`);
    for (const row of stored.rows) {
      const entry = intactEntry(row);
      if (!entry) throw refusal(`entry ${row.seq} was edited`);
      if (!entry.message) continue;
      const chunks = decodeIds(row.chunks).map((chunk) => this.#digests.get(chunk) ?? this.#checkChunk(chunk));
      if (!chunks.every((chunk) => chunk !== undefined) || messageDigest(chunks) !== entry.message.digest)
        throw refusal(`the ${entry.type} of exchange ${id} was edited or removed`);
    }
    this.#checked.set(seq, stored.rows.map(stateOf));
    // It looks unfinished too if its last entry was removed, which only the rest of the chain can show.
    const finished = outcome !== 'pending' && awaiting.length === 0;
    return { from: stored.rows[0]?.seq ?? 1, to: finished ? (stored.rows.at(-1)?.seq ?? END) : END };
  }

  #checkChunk(id: number): { digest: string } | undefined {
    const chunk = this.record.chunk(id);
    if (!chunk) return undefined;
    this.#digests.set(id, { digest: chunk.digest });
    return chunk;
  }
}

export function changed(): GatehouseError {
  return new GatehouseError('conflict', 'Part of the content was erased or changed during the export. Try again.');
}

function stateOf({ digest }: EntryRow): string {
  return digest.toString('latin1');
}
