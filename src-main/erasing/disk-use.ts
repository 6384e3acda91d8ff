import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Storage } from '../contract/erasing.ts';
import type { Home } from '../home/paths.ts';

export async function diskUse({ root, record }: Home): Promise<Storage['bytes']> {
  const bytes = { record: 0, search: 0, other: 0 };
  for (const { folder, name, size } of await filesUnder(root)) {
    bytes[folder !== record ? 'other' : name.startsWith('search-') ? 'search' : 'record'] += size;
  }
  return bytes;
}

/** What a limit on size counts: the record with its search index. Not their logs, which a long read swells for a while. */
export async function recordBytes({ record }: Home): Promise<number> {
  return (await filesUnder(record)).filter(({ name }) => name.endsWith('.db')).reduce((sum, { size }) => sum + size, 0);
}

/** Files come and go meanwhile. None is opened: closing one would drop the database's locks. */
async function filesUnder(root: string): Promise<{ folder: string; name: string; size: number }[]> {
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  return Promise.all(
    entries
      .filter((entry) => entry.isFile())
      .map(async ({ parentPath: folder, name }) => {
        const { size } = await stat(join(folder, name)).catch(() => ({ size: 0 }));
        return { folder, name, size };
      }),
  );
}
