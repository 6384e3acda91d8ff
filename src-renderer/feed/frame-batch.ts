/** A hidden window gets no frames, and must not queue for ever. */
const LONGEST_WAIT_MS = 500;

/** Collects values and hands them over once a frame, so that a burst costs one render. */
export function batchPerFrame<Value>(deliver: (values: Value[]) => void): (value: Value) => void {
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
    frame = requestAnimationFrame(flush);
    timer = window.setTimeout(flush, LONGEST_WAIT_MS);
  };
}
