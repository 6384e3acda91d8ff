import { setFlagsFromString } from 'node:v8';

/**
 * V8 waits for hundreds of calls before it compiles a function. Code that runs once an exchange would be interpreted
 * for a whole session, with an agent waiting each time.
 */
export function compileEarly(): void {
  setFlagsFromString('--invocation-count-for-feedback-allocation=1');
  setFlagsFromString('--no-baseline-batch-compilation');
  setFlagsFromString('--invocation-count-for-maglev=15');
  setFlagsFromString('--minimum-invocations-after-ic-update=10');
  // Else a finished compilation is freed only once no other waits, and the first burst of them costs 30 MB for good.
  setFlagsFromString('--no-maglev-destroy-on-background');
}
