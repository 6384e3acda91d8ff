/** For what is in no hurry, and for a hidden window, which gets no frames. */
const WAIT_MS = 250;
/** New rows move all the others, which would cost a scroll its frames. So they wait for it to end, this long at most. */
const LONGEST_WAIT_MS = 5000;
const SCROLL_PAUSE_MS = 150;

let scrolledAt = -Infinity;
let awaited = 0;

export function noteScrolling(): void {
  scrolledAt = performance.now();
}

/** While the user waits for an answer, new rows are in no hurry, and leave the processor to it. */
export function aheadOfFeed<Answer>(answer: Promise<Answer>): Promise<Answer> {
  awaited++;
  return answer.finally(() => awaited--);
}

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

  function flushOnceStill(since: number): void {
    const now = performance.now();
    const isScrolling = now - scrolledAt < SCROLL_PAUSE_MS && !urgent();
    if (isScrolling && now - since < LONGEST_WAIT_MS) timer = window.setTimeout(flushOnceStill, WAIT_MS, since);
    else flush();
  }

  return (value) => {
    if (waiting.push(value) > 1) return;
    if (urgent() && awaited === 0) frame = requestAnimationFrame(flush);
    timer = window.setTimeout(flushOnceStill, WAIT_MS, performance.now());
  };
}
