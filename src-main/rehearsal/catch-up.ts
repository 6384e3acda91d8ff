import type { Policy } from '../contract/policy.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import { FORECAST_DAYS, type Progress } from '../contract/rehearsal.ts';
import type { Parts } from '../operations/parts.ts';
import { replay } from './replay.ts';
import type { Replayed } from './replayed.ts';
import { contenderFor } from './subjects.ts';
import { asObserved, type Survey } from './survey.ts';

const FILTER = `since:${FORECAST_DAYS}d -agent:${PROTECTION_TEST_AGENT}`;
/** An exchange is numbered by the clock when it arrives, but recorded only once its request is in. */
const ARRIVING_MS = 60_000;
const PAGE = 200;

/** The survey of the policy in force, with everything armed. */
export interface Standing {
  survey: Survey;
  /** The exchanges after this one arrived under its rules. */
  liveFrom: number;
  /** Those up to this one are settled. */
  after: number;
  problem: string | null;
}

interface Pass {
  mark: Survey['finished'] & {};
  policy: Policy;
  progress: Progress;
  signal: AbortSignal;
}

/** Adds to a survey what it lacks: from the live verdicts where those will do, and else by a replay. */
export async function catchUp(
  parts: Pick<Parts, 'home' | 'recorder' | 'secrets'>,
  standing: Standing,
  { mark, policy, progress, signal }: Pass,
): Promise<void> {
  const { home, recorder } = parts;
  const { survey, liveFrom } = standing;
  const listed = (await recorder.query('seqs', FILTER, standing.after)).filter((seq) => !survey.isSettled(seq));
  const lacking = new Set(listed);
  progress.total = listed.length;
  const take = (replayed: Replayed[]): void => {
    survey.add(replayed);
    for (const { seq } of replayed) lacking.delete(seq);
    progress.done = listed.length - lacking.size;
  };

  for (let next = listed.find((seq) => seq > liveFrom); next !== undefined;) {
    signal.throwIfAborted();
    const page = await recorder.query('list', { filter: FILTER, after: next - 1, limit: PAGE });
    take(page.filter(({ seq }) => lacking.has(seq)).flatMap((summary) => asObserved(policy, summary) ?? []));
    const last = page.at(-1)?.seq ?? Infinity;
    next = listed.find((seq) => seq > last);
  }
  if (lacking.size > 0) {
    const contenders = [(scratch: string): ReturnType<typeof contenderFor> => contenderFor(parts, policy, {}, scratch)];
    await replay({ home, contenders, seqs: [...lacking], signal, onReplayed: take });
  }
  standing.after = Math.min(listed.find((seq) => !survey.isSettled(seq)) ?? Infinity, mark.at - ARRIVING_MS) - 1;
  survey.finished = mark;
}
