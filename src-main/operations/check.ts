import type { ItemKind, Verdict } from '../contract/exchange.ts';
import type { Home } from '../home/paths.ts';
import { subjectOf, type SubjectRequest } from './check-subject.ts';
import { itemOf, linesOf, parseLine, sampleSchema, type Line } from './sample-lines.ts';
import { scratchHome, Trial } from './trial.ts';

const LINES_AT_ONCE = 128;
const AGENT = 'check';

export interface CheckRequest extends SubjectRequest {
  kind: ItemKind;
}

export type CheckResult = Pick<Verdict, 'decision' | 'reason' | 'findings'>;

/** One result for each line, in order. Each line is a case of its own, so that no answer can speak for another. */
export async function* check(
  request: CheckRequest,
  home: Home,
  input: AsyncIterable<Uint8Array>,
): AsyncGenerator<CheckResult> {
  const scratch = scratchHome();
  const { guardrails, ...candidate } = await subjectOf(request, home, scratch);
  const trial = new Trial(candidate, scratch);
  const { stage, kind, agent = AGENT } = request;

  const judge = async (line: Line): Promise<CheckResult> => {
    const sample = parseLine(line, sampleSchema);
    if (typeof sample === 'string') return { decision: 'error', reason: sample, findings: [] };
    const items = [itemOf(kind, sample)];
    const { decision, reason, findings } = await trial.verdict({ stage, agent, guardrails, items });
    return { decision, reason, findings };
  };

  async function* judgeTogether(lines: Line[]): AsyncGenerator<CheckResult> {
    const failuresBefore = trial.failures;
    const pending = lines.map((line) => ({ line, result: judge(line) }));
    for (const { line, result } of pending) {
      // A crash or a timeout takes down the calls beside it, so those lines are asked again, one at a time.
      const suspect = (await result).decision === 'error' && trial.failures > failuresBefore && lines.length > 1;
      if (suspect) await Promise.all(pending.map((each) => each.result));
      yield await (suspect ? judge(line) : result);
    }
  }

  try {
    await trial.started();
    for await (const lines of linesOf(input)) {
      for (let at = 0; at < lines.length; at += LINES_AT_ONCE)
        yield* judgeTogether(lines.slice(at, at + LINES_AT_ONCE));
    }
  } finally {
    await trial.stop();
  }
}
