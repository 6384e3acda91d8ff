import { z } from 'zod';
import { ITEM_KINDS } from '../../plugins/sdk/protocol.ts';
import { manifestSchema, nameSchema, stageSchema } from './manifest.ts';
import { PLANS } from './plans.ts';

export const digestSchema = z.string().regex(/^sha256:[0-9a-f]{64}$/);
export const failModeSchema = z.enum(['closed', 'open']);
export const planSchema = z.enum(PLANS);
export const settingsSchema = z.record(z.string(), z.unknown());

const pinSchema = z.strictObject({
  alias: nameSchema,
  /** Of the whole folder, manifest included. */
  digest: digestSchema,
  /** The folder it was pinned from, or a bundled plugin's name. */
  source: z.string(),
  manifest: manifestSchema,
  /** Secret values stand here as references. */
  settings: settingsSchema,
  /** The stages in enforce mode. All others observe. */
  armed: z.array(stageSchema),
});

const exceptionSchema = z.strictObject({
  id: z.string(),
  agent: nameSchema,
  plugin: nameSchema,
  /** The digest of the item's kind and tidied text. */
  fingerprint: digestSchema,
  kind: z.enum(ITEM_KINDS),
  /** Where the user saw it. */
  exchange: z.string(),
  item: z.string(),
});

export const policySchema = z.strictObject({
  providers: z.record(nameSchema, z.string()),
  plugins: z.array(pinSchema),
  /** Each is `alias/id`, here and in `agentGuardrails`. */
  defaultGuardrails: z.array(z.string()),
  agentGuardrails: z.record(nameSchema, z.array(z.string())),
  exceptions: z.array(exceptionSchema),
  failMode: failModeSchema,
  plan: planSchema,
  /** A block is held for the user's answer. */
  askMe: z.boolean(),
  /** The export to a collector; absent while it is off. The headers' values stand here as references. */
  telemetry: z.strictObject({ endpoint: z.string(), content: z.boolean(), headers: settingsSchema }).optional(),
  retention: z.strictObject({ days: z.int().positive().nullable(), bytes: z.int().positive().nullable() }),
});

export type Policy = z.infer<typeof policySchema>;
export type Pin = z.infer<typeof pinSchema>;
export type Exception = z.infer<typeof exceptionSchema>;
export type FailMode = Policy['failMode'];
export type Settings = Pin['settings'];
