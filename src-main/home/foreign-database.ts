import Sqlite from 'better-sqlite3';

/** Whether a query finds a row in another program's database. `undefined` if it cannot be asked. */
export function findsRow(path: string, query: string): boolean | undefined {
  let database: Sqlite.Database | undefined;
  try {
    database = new Sqlite(path, { readonly: true, timeout: 0 });
    return database.prepare(query).get() !== undefined;
  } catch {
    return undefined;
  } finally {
    database?.close();
  }
}
