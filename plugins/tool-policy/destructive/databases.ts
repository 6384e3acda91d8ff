import type { Hit } from '../../sdk/index.ts';
import { setOf, type Command } from '../shell/command.ts';
import { codeOf, INTERPRETER } from '../shell/inline-code.ts';
import { HARM } from './harm.ts';

const CLIENTS =
  setOf(`psql pgcli mysql mariadb mycli sqlite sqlite3 duckdb sqlcmd sqlplus cqlsh clickhouse clickhouse-client
  cockroach snowsql bq mongo mongosh cypher-shell influx turso wrangler invoke-sqlcmd`);
/** A statement on its own reads as a command with this name. */
const VERBS = setOf('drop truncate delete update alter');

/** Each alternative ends at the end of the text if it must, so an unclosed one is passed once. */
const STRING_OR_COMMENT = /'[^']*(?:'|$)|--(?:\s[^\n]*|$)|\/\*[^]*?(?:\*\/|$)/g;
const DROPS =
  /^(?:drop (?:database|schema|table|keyspace|tablespace|owned|user|role|measurement)\b|truncate [\w"`[]|alter table (?:if exists )?\S+ drop (?:column|partition)\b)/;
const CHANGES_ROWS = /^(?:delete from \S|update \S+ set )/;
const ALWAYS_TRUE = / where \(?(?:1 ?= ?1|true|1|'' ?= ?'')\)?$| or 1 ?= ?1\b/;
const DOCUMENT_STORE =
  /\.(?:dropDatabase\(|drop\(\s?\)|(?:deleteMany|remove)\(\s?(?:\{\s?\})?\s?\))|\bMATCH \(\w+\) DETACH DELETE\b/;
const EXECUTED = /\b(?:execute|executescript|query)\(\s?(?:"([^"\n]{1,500})"|'([^'\n]{1,500})')/g;

export function databaseHarm(command: Command): Hit | undefined {
  const { name, args, stdin = '' } = command;
  if (CLIENTS.has(name) && !args.includes(':memory:')) {
    return [...args.map((arg) => arg.replace(/^(?:--\w+=|-[ce](?=\w))/, '')), stdin].map(queryHarm).find(Boolean);
  }
  if (VERBS.has(name) && !args.some((arg) => arg.startsWith('-'))) return queryHarm([name, ...args].join(' '));
  if (/^(?:redis|valkey|keydb)-cli$/.test(name)) return queryHarm(stdin);
  const code = INTERPRETER.test(name) ? codeOf(command) : undefined;
  if (!code || code.includes(':memory:')) return undefined;
  return [...code.matchAll(EXECUTED)].map(([, double, single]) => queryHarm(double ?? single ?? '')).find(Boolean);
}

export function queryHarm(query: string): Hit | undefined {
  const code = query.replace(STRING_OR_COMMENT, (part) => (part.startsWith("'") ? "''" : ' ')).replace(/\s+/g, ' ');
  const isDestructive = (statement: string): boolean =>
    DROPS.test(statement) ||
    /^flush(?:all|db)\b/.test(statement) ||
    (CHANGES_ROWS.test(statement) && (!/ (?:where|limit)\b/.test(statement) || ALWAYS_TRUE.test(statement)));
  const statements = code.toLowerCase().split(';');
  return DOCUMENT_STORE.test(code) || statements.some((statement) => isDestructive(statement.trim()))
    ? HARM.data
    : undefined;
}
