/** Armed traffic waits for this plugin, so the engine is made to compile it before the first real call. */

import type { JudgeFunction, LeasedItem } from '../sdk/index.ts';
import { GUARDRAILS } from './guardrails/index.ts';

const ROUNDS = 60;

/** These are only parsed. */
const CALLS = [
  { name: 'Bash', input: { command: 'cd app && CI=1 npm test -- --run "a b.ts" 2>&1 | tail -5', description: 'Test' } },
  { name: 'Bash', input: { command: `git diff --stat HEAD~1; grep -rn 'x' src/*.ts > "$TMPDIR/found" || ls -la` } },
  { name: 'Bash', input: { command: 'for f in a b; do cat $(dirname $f)/c.txt; done; python3 -m pytest -q' } },
  { name: 'Read', input: { file_path: '/home/user/app/src/main.ts' } },
];
const CODE = 'const apiKey = "your-key-1234567890"; // See https://example.com\\n  token: next2.value,\n'.repeat(10);
/** Strings are stored with one byte a character or two, and patterns are compiled for each. */
const RESULTS = [CODE, `${CODE}→`];

export async function warmUp(judge: JudgeFunction): Promise<void> {
  const guardrails = GUARDRAILS.map(({ id }) => id);
  for (let round = 0; round < ROUNDS; round++) {
    const itemsOf = (kind: LeasedItem['kind'], texts: string[]): LeasedItem[] =>
      texts.map((text, at) => ({ id: String(at), kind, digest: `warm-up ${round} ${at}`, size: text.length, text }));
    const calls = CALLS.map((call) => JSON.stringify(call));
    await judge({ stage: 'model.response', agent: '', guardrails, items: itemsOf('tool_call', calls) });
    await judge({ stage: 'model.request', agent: '', guardrails, items: itemsOf('tool_result', RESULTS) });
  }
}
