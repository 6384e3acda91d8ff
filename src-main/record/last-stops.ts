import type { Database } from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { isGeminiCli, rewindAdvice } from '../agents/rewind.ts';
import { PROTECTION_TEST_AGENT, type StuckSession } from '../contract/asking.ts';
import { standingVerdicts, type ExchangeSummary, type Item, type Verdict } from '../contract/exchange.ts';
import { freshItems } from '../dialects/headline.ts';
import { withoutQuotes } from '../exchange/stop-message.ts';
import { isTurn } from '../insight/source.ts';
import { fingerprintOf } from '../judge/fingerprint.ts';
import { headerValue } from '../proxy/headers.ts';
import type { IndexRow } from './exchange-index.ts';
import type { StoredExchange } from './stored-exchange.ts';

/** A conversation that was left for this long is over. If it is taken up again, it is stopped and shown again. */
const RECENT_MS = 86_400_000;
const MOST_CONVERSATIONS = 100;

export type Cause = StuckSession['causes'][number] & { fingerprint: string; empty: boolean; oversized: boolean };

export interface LastStop extends Omit<StuckSession, 'causes' | 'allowable'> {
  causes: Cause[];
}

interface Source {
  db: Database;
  load(index: IndexRow): StoredExchange;
}

/** Finds the conversations whose newest request was stopped for items that their agent will send again. */
export class LastStops {
  readonly #source: Source;
  /** By exchange. The window asks every second, and the items are read from the whole body. */
  readonly #read = new LRUCache<string, LastStop>({ max: MOST_CONVERSATIONS });

  constructor(source: Source) {
    this.#source = source;
  }

  /** Newest first. */
  all(): LastStop[] {
    const { db } = this.#source;
    // An exchange's `seq` follows the clock.
    const since = Date.now() - RECENT_MS;
    const stopped = db.prepare<[number, string], Pick<IndexRow, 'session' | 'agent'>>(
      `SELECT session, agent FROM exchanges NOT INDEXED WHERE seq > ? AND outcome = 'stopped' AND agent != ?
       GROUP BY session, agent ORDER BY max(seq) DESC LIMIT ${MOST_CONVERSATIONS}`,
    );
    return stopped
      .all(since, PROTECTION_TEST_AGENT)
      .flatMap(({ session, agent }) => this.#lastStop(session, agent, since) ?? []);
  }

  #lastStop(session: string | null, agent: string, since: number): LastStop | undefined {
    const { db } = this.#source;
    const newestFirst = db.prepare<[string | null, string, number], number>(
      'SELECT seq FROM exchanges WHERE session IS ? AND agent = ? AND seq > ? ORDER BY seq DESC',
    );
    const select = db.prepare<[number], IndexRow>('SELECT * FROM exchanges WHERE seq = ? AND subagent ISNULL');
    for (const seq of newestFirst.pluck().all(session, agent, since)) {
      const row = select.get(seq);
      const stored = row && this.#source.load(row);
      const summary = stored?.summary();
      if (!stored || !summary || !isTurn(summary)) continue;
      if (summary.outcome !== 'stopped') return undefined;
      const stop = this.#read.get(summary.id) ?? readStop(stored, summary);
      this.#read.set(summary.id, stop);
      return stop;
    }
    return undefined;
  }
}

function readStop(stored: StoredExchange, summary: ExchangeSummary): LastStop {
  const { id: exchange, at, session, agent, repo } = summary;
  const verdicts = standingVerdicts(summary).filter(
    ({ stage, mode }) => stage === 'model.request' && mode === 'enforce',
  );
  const message = stored.message('request');
  const stop = { exchange, at, session, agent, repo, rewind: '', causes: [] };
  if (typeof message === 'string') return stop;

  const userAgent = headerValue(message.headers, 'user-agent');
  const isGemini = isGeminiCli(userAgent);
  // Anything else that names no session is a script, of whose history we know nothing.
  if (session === null && !isGemini) return stop;
  const items = stored.items('request', message);
  // Gemini CLI alone drops a prompt that was refused.
  const dropped = isGemini && summary.cause?.kind === 'prompt' ? freshItems(items).filter(isLastPrompt(items)) : [];
  const causes = verdicts
    .flatMap((verdict) => causesIn(verdict, items))
    .filter(({ item }) => !dropped.some(({ id }) => id === item.id));
  return { ...stop, rewind: rewindAdvice(agent, userAgent), causes };
}

function isLastPrompt(items: readonly Item[]): (item: Item) => boolean {
  return ({ kind, turn }) => kind === 'user_message' && turn === items.at(-1)?.turn;
}

function causesIn({ plugin, decision, reason, findings, omitted = [] }: Verdict, items: readonly Item[]): Cause[] {
  const oversized = decision !== 'block';
  const named = oversized ? omitted.map((item) => ({ item, guardrail: undefined, reason })) : findings;
  return named.flatMap((finding) => {
    const item = items[Number(finding.item)];
    if (!item) return [];
    const { id, kind, name, turn, text } = item;
    const own = findings.filter((each) => each.item === id);
    return {
      plugin,
      guardrail: finding.guardrail,
      reason: withoutQuotes(finding.reason ?? reason, own, [item]),
      item: { id, kind, name, turn },
      fingerprint: fingerprintOf(item),
      empty: text.trim() === '',
      oversized,
    };
  });
}
