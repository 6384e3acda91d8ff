import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, realpath, stat, symlink, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { GatehouseError } from '../contract/errors.ts';
import { digestOf } from '../signing/digest.ts';

const MAX_FILES = 20_000;
const MAX_BYTES = 512 * 1024 * 1024;
/** Merely opening a folder in Finder or Explorer writes the last two. */
const LEFT_OUT = ['.git', '.DS_Store', 'Thumbs.db'];

// Electron would otherwise show a file named *.asar as a folder.
Object.assign(process, { noAsar: true });

export interface FolderDigest {
  digest: string;
  files: number;
  bytes: number;
}

type FolderEntry = { path: string; link: string; toFolder: boolean } | { path: string; runs: boolean; size: number };

/**
 * Hashes a folder's sorted paths, contents and run bits. With `copyTo`, it writes out the very bytes
 * that it hashed, so that nothing can change between the check and the copy.
 */
export async function hashFolder(folder: string, copyTo?: string): Promise<FolderDigest> {
  const root = await realpath(folder);
  const entries = await listFolder(root);
  const hash = createHash('sha256').update('gatehouse.pin 1\n');
  let bytes = 0;
  for (const entry of entries.toSorted((a, b) => (a.path < b.path ? -1 : 1))) {
    const copy = copyTo && join(copyTo, entry.path);
    if (copy) await mkdir(dirname(copy), { recursive: true, mode: 0o700 });
    if ('link' in entry) {
      hash.update(`${JSON.stringify([entry.path, 'link', entry.link])}\n`);
      // A folder with no file in it would otherwise be missing from the copy.
      if (copy && entry.toFolder) await mkdir(join(dirname(copy), entry.link), { recursive: true, mode: 0o700 });
      if (copy) await symlink(entry.link, copy, entry.toFolder ? 'dir' : 'file');
      continue;
    }
    const content = await readFile(join(root, entry.path));
    bytes += content.length;
    hash.update(`${JSON.stringify([entry.path, entry.runs ? 'run' : 'file', digestOf(content)])}\n`);
    if (copy) await writeFile(copy, content, { mode: entry.runs ? 0o700 : 0o600 });
  }
  return { digest: `sha256:${hash.digest('hex')}`, files: entries.length, bytes };
}

async function listFolder(root: string): Promise<FolderEntry[]> {
  const entries: FolderEntry[] = [];
  const folders = [root];
  let bytes = 0;
  for (const folder of folders) {
    for (const found of await readdir(folder, { withFileTypes: true })) {
      const absolute = join(folder, found.name);
      const path = portable(relative(root, absolute));
      if (LEFT_OUT.includes(found.name)) continue;
      if (found.isDirectory()) folders.push(absolute);
      else if (found.isSymbolicLink()) entries.push({ path, ...(await linkInside(root, absolute)) });
      else if (!found.isFile()) throw new GatehouseError('invalid', `${absolute} is not a regular file. Remove it.`);
      else {
        const { mode, size } = await stat(absolute);
        entries.push({ path, runs: (mode & 0o100) !== 0, size });
        bytes += size;
      }
      if (entries.length + folders.length > MAX_FILES || bytes > MAX_BYTES) {
        throw new GatehouseError(
          'invalid',
          `${root} has over 20,000 files or 512 MB. Pin a folder that holds the plugin alone.`,
        );
      }
    }
  }
  return entries;
}

async function linkInside(root: string, link: string): Promise<{ link: string; toFolder: boolean }> {
  const target = await realpath(link).catch(() => {
    throw new GatehouseError('invalid', `${link} is a link that leads nowhere. Remove it.`);
  });
  const fromRoot = relative(root, target);
  const steps = fromRoot.split(sep);
  if (isAbsolute(fromRoot) || steps[0] === '..' || steps.some((step) => LEFT_OUT.includes(step))) {
    throw new GatehouseError(
      'invalid',
      `${link} is a link that leaves the plugin's folder. Replace it with a copy, or remove it.`,
    );
  }
  return { link: portable(relative(dirname(link), target)) || '.', toFolder: (await stat(target)).isDirectory() };
}

function portable(path: string): string {
  return path.split(sep).join('/');
}
