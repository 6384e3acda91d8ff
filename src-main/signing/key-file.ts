import type { KeyObject } from 'node:crypto';
import { z } from 'zod';
import { readIfPresent, writePrivate } from '../home/files.ts';
import { exportPrivateKey, importPrivateKey, newPrivateKey, publicKeyOf } from './signatures.ts';
import { parseDocument } from './signed-file.ts';

const keyFileSchema = z.object({
  version: z.literal(1),
  publicKey: z.string(),
  /** Encrypted by the passphrase if `passphrase`, and that sealed by the keychain if `keychain`. */
  privateKey: z.string(),
  passphrase: z.boolean(),
  keychain: z.boolean(),
});

export type KeyFile = z.infer<typeof keyFileSchema>;

/** `undefined` when it is missing or damaged. */
export function readKeyFile(path: string): KeyFile | undefined {
  const bytes = readIfPresent(path);
  return bytes && parseDocument(bytes, keyFileSchema);
}

export function writeKeyFile(path: string, file: Omit<KeyFile, 'version'>): KeyFile {
  const versioned: KeyFile = { ...file, version: 1 };
  writePrivate(path, `${JSON.stringify(versioned, null, 2)}\n`);
  return versioned;
}

/** `undefined` unless the text is the private half of this file's public key. */
export function privateKeyIn(file: KeyFile, text: string): KeyObject | undefined {
  try {
    const key = importPrivateKey(text);
    return publicKeyOf(key) === file.publicKey ? key : undefined;
  } catch {
    return undefined;
  }
}

/** A key that signs unattended, and so has only its file's permissions to guard it. */
export function openUnattendedKey(path: string): KeyObject {
  const file = readKeyFile(path);
  const existing = file && privateKeyIn(file, file.privateKey);
  if (existing) return existing;
  const key = newPrivateKey();
  writeKeyFile(path, {
    publicKey: publicKeyOf(key),
    privateKey: exportPrivateKey(key),
    passphrase: false,
    keychain: false,
  });
  return key;
}
