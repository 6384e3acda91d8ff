import { z } from 'zod';
import { DECISIONS, PROTOCOL_VERSION, type JudgeResult } from '../../plugins/sdk/protocol.ts';

const MAX_REASON = 500;

/** Many languages write an absent value as null. */
function optional<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema.nullish().transform((value) => value ?? undefined);
}

const shortText = z.string().transform((text) => text.slice(0, MAX_REASON).toWellFormed());

const findingSchema = z.object({
  item: z.string(),
  guardrail: optional(shortText),
  confidence: optional(z.number().min(0).max(100)),
  reason: optional(shortText),
  span: optional(z.tuple([z.int().nonnegative(), z.int().nonnegative()])),
});

/** It stops at the first that is malformed. `z.array` would describe each of a million, at a kilobyte apiece. */
const findingsSchema = z.custom<unknown[]>(Array.isArray, 'expected array').transform((given, context) => {
  const findings: z.output<typeof findingSchema>[] = [];
  for (const [position, each] of given.entries()) {
    const { data, error } = findingSchema.safeParse(each);
    for (const { path, message } of error?.issues ?? [])
      context.addIssue({ code: 'custom', message, path: [position, ...path] });
    if (error) break;
    findings.push(data);
  }
  return findings;
});

export const judgeResultSchema: z.ZodType<JudgeResult> = z.object({
  decision: z.enum(DECISIONS),
  reason: optional(shortText),
  findings: optional(findingsSchema),
});

export const initializeResultSchema = z.object({ protocol: z.literal(PROTOCOL_VERSION) });

export const rpcMessageSchema = z.object({
  id: z.unknown().optional(),
  method: z.string().optional(),
  result: z.unknown().optional(),
  error: optional(z.object({ message: shortText })),
});
