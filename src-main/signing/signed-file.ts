/** A signed file is two lines: canonical JSON, then the base64 signature of that line's bytes. */

import type { KeyObject } from 'node:crypto';
import type { ZodType } from 'zod';
import { canonicalJson } from '../outline/json.ts';
import { signBytes } from './signatures.ts';

export interface SignedFile<Document> {
  document: Document;
  /** Exactly what was signed. */
  bytes: Buffer;
  signature: Buffer;
}

export function signDocument(privateKey: KeyObject, document: unknown): string {
  const line = canonicalJson(document);
  return `${line}\n${signBytes(privateKey, Buffer.from(line)).toString('base64')}\n`;
}

/** Checks the layout and the schema. The signature is the caller's to check. */
export function parseSignedFile<Document>(file: Buffer, schema: ZodType<Document>): SignedFile<Document> | undefined {
  const lineEnd = file.indexOf('\n');
  if (lineEnd === -1) return undefined;
  const bytes = file.subarray(0, lineEnd);
  const signatureLine = file.toString('latin1', lineEnd + 1);
  const signature = Buffer.from(signatureLine, 'base64');
  // Base64 decoding is lenient, and would let some edits of this line pass.
  if (`${signature.toString('base64')}\n` !== signatureLine) return undefined;
  const document = parseDocument(bytes, schema);
  return document === undefined ? undefined : { document, bytes, signature };
}

/** `undefined` for anything but a JSON document of this schema. */
export function parseDocument<Document>(bytes: Buffer, schema: ZodType<Document>): Document | undefined {
  try {
    return schema.safeParse(JSON.parse(bytes.toString())).data;
  } catch {
    return undefined;
  }
}
