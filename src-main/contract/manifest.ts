import { z } from 'zod';
import { ITEM_KINDS, PROTOCOL_VERSION, STAGES } from '../../plugins/sdk/protocol.ts';
import { isName, NAME_RULE } from './names.ts';
import { PLANS } from './plans.ts';

const MIB = 1024 * 1024;

export const nameSchema = z.string().refine(isName, `use ${NAME_RULE}`);
export const stageSchema = z.enum(STAGES);

const guardrailSchema = z.strictObject({
  id: nameSchema,
  title: z.string().min(1).max(200),
  default: z.boolean().default(false),
  plan: z.enum(PLANS).optional(),
  reads: z.partialRecord(stageSchema, z.array(z.enum(ITEM_KINDS))).optional(),
});

const contentSchema = z.discriminatedUnion('lease', [
  z.strictObject({ lease: z.literal('digests') }),
  z.strictObject({
    lease: z.literal('text'),
    maxItemBytes: z
      .int()
      .positive()
      .max(256 * MIB)
      .default(MIB),
    maxExchangeBytes: z
      .int()
      .positive()
      .max(256 * MIB)
      .default(32 * MIB),
  }),
]);

/** Strict, because a misspelt key would otherwise change what is judged without a word. */
export const manifestSchema = z.strictObject({
  $schema: z.string().optional(),
  protocol: z.literal(PROTOCOL_VERSION),
  name: nameSchema,
  version: z.string().min(1).max(64),
  description: z.string().max(1000).optional(),
  run: z.tuple([z.string().min(1)], z.string(), 'list the command and its arguments, such as ["python3", "main.py"]'),
  stages: z.array(stageSchema).min(1),
  content: contentSchema,
  timeoutMs: z.int().positive().max(240_000).default(5000),
  perItem: z.boolean().default(false),
  guardrails: z
    .array(guardrailSchema)
    .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, 'each guardrail needs an id of its own')
    .default([]),
  settings: z.record(z.string(), z.unknown()).optional(),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Guardrail = z.infer<typeof guardrailSchema>;
