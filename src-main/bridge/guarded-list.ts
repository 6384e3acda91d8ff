import { join } from 'node:path';
import { z } from 'zod';
import { GatehouseError } from '../contract/errors.ts';
import { readIfPresent, writePrivate } from '../home/files.ts';
import type { Home } from '../home/paths.ts';
import { parseDocument } from '../signing/signed-file.ts';

const entrySchema = z.object({
  commonDir: z.string(),
  /** It had no `hooks` folder before, so uninstalling takes that away too. */
  madeHooksFolder: z.boolean(),
});
const listSchema = z.object({ version: z.literal(1), repositories: z.array(entrySchema) });

export type GuardedEntry = z.infer<typeof entrySchema>;

const listFile = (home: Home): string => join(home.bridge, 'repositories.json');

export function readGuarded(home: Home): GuardedEntry[] {
  const bytes = readIfPresent(listFile(home));
  if (!bytes) return [];
  const list = parseDocument(bytes, listSchema);
  if (list) return list.repositories;
  throw new GatehouseError(
    'invalid',
    `${listFile(home)} is damaged, or from a newer Gatehouse. Delete it, and run \`gatehouse bridge install\` in each guarded repository.`,
  );
}

export function writeGuarded(home: Home, repositories: GuardedEntry[]): void {
  writePrivate(listFile(home), `${JSON.stringify({ version: 1, repositories }, null, 2)}\n`);
}
