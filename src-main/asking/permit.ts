/** A permit is the user's "Allow once", signed with the act key, and laid out like an act's file. */

import type { KeyObject } from 'node:crypto';
import { z } from 'zod';
import { ITEM_KINDS } from '../../plugins/sdk/protocol.ts';
import { digestSchema } from '../contract/policy.ts';
import { isSignedBy, publicKeyOf } from '../signing/signatures.ts';
import { parseSignedFile, signDocument } from '../signing/signed-file.ts';

const permittedSchema = z.strictObject({
  /** The plugin whose block is overruled. */
  plugin: z.string(),
  item: z.string(),
  kind: z.enum(ITEM_KINDS),
  /** As an exception's. */
  fingerprint: digestSchema,
  /** The digest of a call's tool and id, by which its copy in the history is known however the agent tidies it. */
  call: digestSchema.nullable(),
});

const permitSchema = z.strictObject({
  type: z.literal('gatehouse.permit'),
  version: z.literal(1),
  at: z.iso.datetime(),
  key: z.string(),
  exchange: z.string(),
  stage: z.enum(['model.request', 'model.response']),
  /** The digest of the bytes that are released. */
  body: digestSchema,
  agent: z.string(),
  provider: z.string(),
  session: z.string().nullable(),
  sideCall: z.boolean(),
  items: z.array(permittedSchema),
});

export type Permit = z.infer<typeof permitSchema>;
export type Permitted = z.infer<typeof permittedSchema>;
export type PermitTerms = Omit<Permit, 'type' | 'version' | 'at' | 'key'>;

export function signPermit(privateKey: KeyObject, terms: PermitTerms): string {
  const signer = { at: new Date().toISOString(), key: publicKeyOf(privateKey) };
  return signDocument(privateKey, permitSchema.parse({ type: 'gatehouse.permit', version: 1, ...signer, ...terms }));
}

/** `undefined` unless the key that it names has signed it. Whose key that is, the caller checks. */
export function readPermit(signed: string): Permit | undefined {
  const file = parseSignedFile(Buffer.from(signed), permitSchema);
  return file && isSignedBy(file.document.key, file.bytes, file.signature) ? file.document : undefined;
}
