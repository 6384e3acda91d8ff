import type { KeyObject } from 'node:crypto';
import { GatehouseError } from '../contract/errors.ts';
import type { Home } from '../home/paths.ts';
import { digestOf } from '../signing/digest.ts';
import { privateKeyIn, readKeyFile } from '../signing/key-file.ts';

/** The SHA-256 of the public key's DER. */
export function fingerprintOf(publicKey: string): string {
  return digestOf(Buffer.from(publicKey, 'base64'));
}

/** As people pass one on: with or without its prefix, in either case, with spaces or colons. */
export function parseFingerprint(given: string): string {
  const hex = given
    .toLowerCase()
    .replace(/^\s*sha256:/, '')
    .replace(/[\s:]/g, '');
  if (/^[\da-f]{64}$/.test(hex)) return `sha256:${hex}`;
  throw new GatehouseError(
    'invalid',
    'A fingerprint has 64 hex digits. Its owner gets it from `gatehouse fingerprint`.',
  );
}

/** The record key, which also signs bundles. */
export function signerOf(home: Home): { privateKey: KeyObject; publicKey: string; fingerprint: string } {
  const file = readKeyFile(home.recordKey);
  const privateKey = file && privateKeyIn(file, file.privateKey);
  if (privateKey) return { privateKey, publicKey: file.publicKey, fingerprint: fingerprintOf(file.publicKey) };
  throw new GatehouseError(
    'not_found',
    `There is no record key at ${home.recordKey}. Gatehouse makes it when it starts.`,
  );
}
