/** For what is in no hurry, and for a hidden window, which gets no frames. */
const LONGEST_WAIT_MS = 250;

/** Collects values and hands them over at most once a frame, so that a burst costs one render. */
export function batchPerFrame<Value>(
  deliver: (values: Value[]) => void,
  urgent: () => boolean,
): (value: Value) => void {
  let waiting: Value[] = [];
  let frame = 0;
  let timer = 0;

  function flush(): void {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    const values = waiting;
    waiting = [];
    deliver(values);
  }

  return (value) => {
    if (waiting.push(value) > 1) return;
    if (urgent()) frame = requestAnimationFrame(flush);
    timer = window.setTimeout(flush, LONGEST_WAIT_MS);
  };
}
