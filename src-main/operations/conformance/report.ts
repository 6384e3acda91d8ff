export interface Problem {
  seen: string;
  fix: string;
  /** Worth knowing, but within the protocol. */
  warning?: true;
}

export interface CheckReport {
  title: string;
  status: 'pass' | 'warn' | 'fail';
  problems: Problem[];
}

export interface ConformanceReport {
  plugin: string;
  passed: boolean;
  /** It ended early, because every later check would have failed in the same way. */
  cutShort: boolean;
  checks: CheckReport[];
  /** The end of the plugin's stderr. */
  stderr: string[];
}

const PROBLEMS_SHOWN = 5;

/** One fault shows in many calls, so each fix is given once. */
export function reportOf(title: string, found: readonly Problem[]): CheckReport {
  const failures = found.filter(({ warning }) => !warning);
  const byFix = Map.groupBy([...failures, ...found], ({ fix }) => fix);
  const problems = [...byFix.values()].flatMap((alike) => alike.slice(0, 1)).slice(0, PROBLEMS_SHOWN);
  return { title, status: failures.length > 0 ? 'fail' : found.length > 0 ? 'warn' : 'pass', problems };
}

export const STDOUT_FIX = 'Write only answers to stdout, each on one line. Send logs and banners to stderr.';
const FLUSH_FIX = 'Answer every call with its "id", end the line and flush. If the work is slow, raise "timeoutMs".';

const FIXES: [cause: RegExp, fix: string][] = [
  [/other than JSON-RPC/, STDOUT_FIX],
  [/did not answer within/, FLUSH_FIX],
  [/call that was not made/, 'Answer each call once, and copy its "id" as it is: a number, not a string.'],
  [/answer to initialize is malformed/, 'Answer initialize with {"jsonrpc":"2.0","id":…,"result":{"protocol":1}}.'],
  [
    /answer to judge is malformed/,
    'A result is {"decision":"allow"|"block"|"error"}, with optional "reason" and "findings". In a finding, "item" is a string, "confidence" is 0 to 100, and "span" is two whole numbers.',
  ],
];

/** The fix for a failure that the host recognises, else the one that the check suggests. */
export function fixFor(cause: string, otherwise: string): string {
  return FIXES.find(([pattern]) => pattern.test(cause))?.[1] ?? otherwise;
}
