import { existsSync, readdirSync, rmSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import type { PinPreview } from '../contract/api.ts';
import { GatehouseError, messageOf } from '../contract/errors.ts';
import type { Manifest } from '../contract/manifest.ts';
import type { Pin } from '../contract/policy.ts';
import { renameOver } from '../home/files.ts';
import { INSTALL } from '../home/install.ts';
import { disclosures, warnings } from './disclosures.ts';
import { hashFolder } from './folder.ts';
import { MANIFEST_FILE, readManifest } from './manifest.ts';

/** Finder leaves hidden files behind. */
const bundledNames = (): string[] => readdirSync(INSTALL.bundledPlugins).filter((name) => !name.startsWith('.'));

export function bundledPlugins(): Manifest[] {
  return bundledNames().map((name) => readManifest(join(INSTALL.bundledPlugins, name)));
}

export function sourceFolder(source: string): string {
  if (!isAbsolute(source)) {
    const names = bundledNames();
    if (names.includes(source)) return join(INSTALL.bundledPlugins, source);
    throw new GatehouseError(
      'not_found',
      `"${source}" is neither a folder's full path nor a bundled plugin (${names.join(', ')}).`,
    );
  }
  if (existsSync(join(source, MANIFEST_FILE))) return source;
  throw new GatehouseError(
    'not_found',
    `There is no ${MANIFEST_FILE} in ${source}. Name the folder that holds the plugin's manifest.`,
  );
}

export async function previewPin(source: string): Promise<PinPreview> {
  const folder = sourceFolder(source);
  const manifest = readManifest(folder);
  return {
    source,
    manifest,
    ...(await hashFolder(folder)),
    disclosures: disclosures(manifest),
    warnings: warnings(manifest),
  };
}

/** A source that is gone has not changed: there is nothing to pin again. */
export async function sourceChanged({ source, digest }: Pin): Promise<boolean> {
  try {
    return (await hashFolder(sourceFolder(source))).digest !== digest;
  } catch {
    return false;
  }
}

/** Gatehouse's own copies of pinned plugins, each in a folder named by its digest. */
export class PinStore {
  readonly #folder: string;
  #lastAdd: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Copies a plugin in. The manifest is read from the copy, so it is the one that the digest covers. */
  add(source: string, expectedDigest: string): Promise<Manifest> {
    // One at a time, or a second copy of the same folder could replace the first while that is being started.
    const added = this.#lastAdd.then(() => this.#add(source, expectedDigest));
    this.#lastAdd = added.catch(() => {});
    return added;
  }

  async #add(source: string, expectedDigest: string): Promise<Manifest> {
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    const draft = await mkdtemp(join(this.#folder, 'draft-'));
    try {
      const { digest } = await hashFolder(sourceFolder(source), draft);
      if (digest !== expectedDigest) {
        throw new GatehouseError('conflict', `${source} has changed since you looked at it. Look again, then pin it.`);
      }
      const manifest = readManifest(draft);
      if ((await this.problemWith(digest)) !== undefined) {
        await rm(this.#pathOf(digest), { recursive: true, force: true });
        renameOver(draft, this.#pathOf(digest));
      }
      return manifest;
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  }

  /** Checks a pin, and with `copyTo` makes a fresh copy in the same pass. */
  async problemWith(digest: string, copyTo?: string): Promise<string | undefined> {
    try {
      const found = await hashFolder(this.#pathOf(digest), copyTo);
      return found.digest === digest ? undefined : 'its pinned copy was edited. Pin it again';
    } catch (error) {
      return `its pinned copy cannot be read (${messageOf(error)}). Pin it again`;
    }
  }

  prune(inUse: readonly Pin[]): void {
    const kept = new Set(inUse.map(({ digest }) => this.#pathOf(digest)));
    const stored = existsSync(this.#folder) ? readdirSync(this.#folder).map((name) => join(this.#folder, name)) : [];
    for (const path of stored) if (!kept.has(path)) rmSync(path, { recursive: true, force: true });
  }

  #pathOf(digest: string): string {
    return join(this.#folder, digest.replace('sha256:', ''));
  }
}
