import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { homeAt } from '../../src-main/home/paths.ts';
import { bareResponse, type Write } from '../../src-main/record/entries.ts';
import { Store } from '../../src-main/record/store.ts';
import { openUnattendedKey } from '../../src-main/signing/key-file.ts';
import { everythingStored } from '../record/files.ts';
import { prompt, runCli, scratchFolder, serve, type Gatehouse } from '../support/gatehouse.ts';

export const DAY_MS = 86_400_000;

/** Seeded text that does not compress. */
export const noise = (seed: string, length: number) =>
  createHash('shake256', { outputLength: length }).update(seed).digest('base64url').slice(0, length);

/** The index keeps its terms in lower case, each without the beginning that it shares with the one before. */
function indexedTerms(home: string): string {
  const file = join(home, 'record', 'search-1.db');
  if (!existsSync(file)) return '';
  const db = new Sqlite(file);
  try {
    db.exec(`CREATE VIRTUAL TABLE temp.terms USING fts5vocab(main, words, 'row')`);
    return db.prepare('SELECT term FROM terms').pluck().all().join(' ');
  } finally {
    db.close();
  }
}

/** Those of these lower-case words that are in a file, in an unpacked chunk or among the index's terms. */
export function stillStored(home: string, ...words: string[]): string[] {
  const stored = everythingStored(home) + indexedTerms(home);
  return words.filter((word) => stored.includes(word));
}

export async function expectVerified(gatehouse: Pick<Gatehouse, 'client'>) {
  expect((await gatehouse.client.verify()).problems).toEqual([]);
}

export const inSession = (session: string) => ({ headers: { 'x-session-id': session } });

export interface Seed {
  session: string | null;
  text: string;
  daysAgo?: number;
}

/** Writes exchanges into the record of a stopped service, which is the only way to give them an age. */
export function seed(root: string, seeds: Seed[]): void {
  const home = homeAt(root);
  const store = Store.open(home.record, openUnattendedKey(home.recordKey));
  let exchange = store.lastExchange;
  const writes = seeds.flatMap(({ session, text, daysAgo = 0 }): Write[] => {
    const wire = Buffer.from(JSON.stringify(prompt(text)));
    const id = (++exchange).toString().replace(/\d/g, (digit) => 'abcdefghij'[Number(digit)]);
    return [
      {
        entry: {
          type: 'request',
          exchange,
          id,
          session,
          at: new Date(Date.now() - daysAgo * DAY_MS).toISOString(),
          agent: 'claude',
          gate: 'model',
          provider: 'anthropic',
          method: 'POST',
          path: '/v1/messages',
          model: 'claude-test',
          headline: text.slice(0, 100),
          requestBytes: wire.length,
          act: 0,
          verdicts: [],
          awaiting: [],
          repo: null,
          subagent: null,
          sideCall: null,
          run: null,
          branch: null,
          problem: null,
          upstream: null,
        },
        message: { headers: [], wire },
      },
      { entry: bareResponse(exchange, 'forwarded') },
    ];
  });
  store.append(writes);
  store.checkpoint();
  store.close();
}

/** A service on a seeded record. It is sent no traffic. */
export async function serveSeeded(seeds: Seed[]) {
  const home = join(scratchFolder(), 'home');
  seed(home, seeds);
  const service = {
    ...(await serve(home)),
    home,
    cli: (args: string[]) => runCli(home, args),
    restart: async () => void Object.assign(service, await serve(home)),
  };
  return service;
}
