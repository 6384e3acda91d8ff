/** A bundle is lines of text, with no compression and no paths. docs/record.md has the format. */

import { z } from 'zod';
import { digestSchema } from '../contract/policy.ts';

export const BUNDLE_TYPE = 'gatehouse.bundle';
export const BUNDLE_VERSION = 1;

export const headerSchema = z.strictObject({
  type: z.literal(BUNDLE_TYPE),
  version: z.literal(BUNDLE_VERSION),
  created: z.iso.datetime(),
  /** Ed25519 and nothing else: a key of another kind could be made slow to check. */
  key: z.string().regex(/^MCowBQYDK2VwAyEA[\w+/]{43}=$/),
  scope: z.enum(['session', 'selection']),
  sessions: z.int().positive(),
  gaps: z.array(z.string().max(200)).max(20),
  /** The digest of the `listed` lines that follow the signature. */
  list: digestSchema,
});

export type BundleHeader = z.infer<typeof headerSchema>;

export const LISTED_LINE = /^listed ([\da-f]{64}) ([a-z]{1,16}) ([\w-]{1,64})$/;
