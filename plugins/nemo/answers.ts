/** What a server's 200 means. Several of its failures look like a pass or a block, and none may be taken for one. */

import * as z from 'zod/mini';

/** What a rail that crashed says, with the status of a block. */
const CRASH = "I'm sorry, an internal error has occurred.";

const words = z.nullish(z.string());
const messageSchema = z.object({ content: words });
const railSchema = z.object({ name: words, stop: z.nullish(z.boolean()) });
const logSchema = z.nullish(z.object({ activated_rails: z.nullish(z.array(railSchema)) }));

/** The fields that any route's verdict rests on. */
export const answerSchema = z.object({
  status: words,
  content: words,
  rail: words,
  rails_status: z.nullish(z.record(z.string(), z.object({ status: words }))),
  guardrails_data: z.optional(z.unknown()),
  messages: z.nullish(z.array(messageSchema)),
  log: logSchema,
  choices: z.nullish(z.array(z.object({ message: z.nullish(messageSchema) }))),
  guardrails: z.nullish(z.object({ log: logSchema })),
});

/** The agent is shown a reason, so none has the server's free text, which could quote the item. */
export type Outcome = { decision: 'allow' } | { decision: 'block' | 'error'; reason: string };
export type Reader = (answer: z.infer<typeof answerSchema>, text: string) => Outcome;

export const failed = (reason: string): Outcome => ({ decision: 'error', reason });

const PASSED: Outcome = { decision: 'allow' };
const MODIFIED: Outcome = {
  decision: 'block',
  reason: 'NeMo Guardrails would rewrite this text, such as to mask data, and Gatehouse forwards only unchanged text',
};
const CRASHED = failed('A NeMo rail crashed. See the log of that server, or lower "maxChars" if the text was long');
export const NO_VERDICT = failed('The answer from NeMo holds no verdict. Check "route" and "configId" in the settings');

function blockedBy(rail: string | null | undefined): Outcome {
  return { decision: 'block', reason: `Blocked by ${rail ? `the NeMo rail "${rail.slice(0, 100)}"` : 'a NeMo rail'}` };
}

/** A pass echoes the text, which may itself be that sentence. */
function isCrash(content: string | null | undefined, text: string, stopped: boolean): boolean {
  return content?.trim() === CRASH && (stopped || text.trim() !== CRASH);
}

export const readChecks: Reader = ({ status, content, rail }, text) => {
  if (isCrash(content, text, status === 'blocked')) return CRASHED;
  if (status === 'blocked') return blockedBy(rail);
  if (status === 'modified') return MODIFIED;
  return status === 'passed' ? PASSED : NO_VERDICT;
};

export const readGuardrailChecks: Reader = ({ status, rails_status, guardrails_data }, text) => {
  const rails = Object.entries(rails_status ?? {});
  // This route has no content, so a crash shows only somewhere in its log.
  if (!text.includes(CRASH) && JSON.stringify(guardrails_data ?? null).includes(CRASH)) return CRASHED;
  const blocking = rails.find(([, rail]) => rail.status === 'blocked');
  if (status === 'blocked' || blocking) return blockedBy(blocking?.[0]);
  if (status === 'error' || rails.some(([, rail]) => rail.status === 'error')) {
    return failed('NeMo could not run its rails. Check "configId" and "model" in the settings');
  }
  return status === 'success' ? PASSED : NO_VERDICT;
};

export function readChat(content: string | null | undefined, log: z.infer<typeof logSchema>, text: string): Outcome {
  // A bad configuration or an exception comes as an ordinary message, with no log.
  if (!log?.activated_rails) return NO_VERDICT;
  const stopping = log.activated_rails.find(({ stop }) => stop);
  if (isCrash(content, text, stopping !== undefined)) return CRASHED;
  if (stopping) return blockedBy(stopping.name);
  if (typeof content !== 'string') return NO_VERDICT;
  return content.trim() === text.trim() ? PASSED : MODIFIED;
}
