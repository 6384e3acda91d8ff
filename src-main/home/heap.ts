import { setFlagsFromString } from 'node:v8';

/**
 * V8 sizes its heaps for the machine, not for the job: under load, each thread's young generation alone grows to
 * 128 MB. Its size limits can be set only on the command line, but these are read at each collection.
 */
export function keepHeapsSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=25');
}

let hurried = 0;

/** For long work that someone waits for, which small heaps would slow by a third. */
export async function withRoomyHeaps<Result>(work: () => Promise<Result>): Promise<Result> {
  hurried++;
  setFlagsFromString('--semi-space-growth-factor=2');
  setFlagsFromString('--heap-growing-percent=0');
  return work().finally(() => --hurried === 0 && keepHeapsSmall());
}
