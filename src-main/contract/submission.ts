import { z } from 'zod';
import { nameSchema } from './manifest.ts';
import { digestSchema } from './policy.ts';

const label = z.string().max(4096);

const submittedItemSchema = z.strictObject({
  kind: z.enum(['prompt', 'brief', 'file']),
  path: label.optional(),
  commit: z.hex().max(64).optional(),
  /** The text, or for one too large to send, its digest and size. */
  content: z.union([z.string(), z.strictObject({ digest: digestSchema, size: z.int().positive() })]),
});

/** What is put to the plugins outside the proxy: a hand-off to an agent, or commits on their way into a repository. */
export const submissionSchema = z.strictObject({
  stage: z.enum(['spawn.handoff', 'bridge.ingress']),
  agent: nameSchema,
  run: nameSchema.optional(),
  repo: label.optional(),
  branch: label.optional(),
  /** One line for the feed. */
  headline: label,
  items: z.array(submittedItemSchema).max(100_000),
  /** Why the items are not all there is, as a sentence. Such a submission is never allowed. */
  unreadable: label.optional(),
});

export type Submission = z.infer<typeof submissionSchema>;
export type SubmittedItem = z.infer<typeof submittedItemSchema>;

export interface SubmissionResult {
  /** The exchange that records it. */
  id: string;
  /** Set when it was stopped: what to show the user. It may have several lines. */
  stopMessage: string | null;
}
