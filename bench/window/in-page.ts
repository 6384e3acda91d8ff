// Each of these runs inside the page, so it can use nothing else of this file. A time ends in the frame that shows it.

/** When the feed first has a row, in ms since 1970. */
export async function firstRowAt(): Promise<number> {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector('.feed-rows [role=row]'));
  return Date.now();
}

/** When each new row appeared, by exchange. */
export async function rowsAppearing(forMs: number): Promise<[id: string, at: number][]> {
  const seen = new Map<string, number>();
  const began = Date.now();
  for (let frame = 0; Date.now() - began < forMs; frame++) {
    await new Promise(requestAnimationFrame);
    for (const { id } of document.querySelectorAll('.feed-rows [role=row]'))
      if (!seen.has(id)) seen.set(id, frame === 0 ? 0 : Date.now());
  }
  return [...seen].filter(([, at]) => at > 0).map(([id, at]) => [id.replace('exchange-', ''), at]);
}

/** The time from each frame to the next while scrolling down at two rows a frame, through pages not yet fetched. */
export async function scrollFrames(frames: number): Promise<number[]> {
  const list = document.querySelector('.feed-list');
  const times: number[] = [];
  let last = await new Promise(requestAnimationFrame);
  while (times.length < frames) {
    list?.scrollBy(0, 60);
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

/** From asking for an exchange until the pane shows a word of its reply. */
export async function timeToOpen({ id, mark }: { id: string; mark: string }): Promise<number> {
  const began = performance.now();
  location.hash = `exchange=${id}`;
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector('aside')?.textContent.includes(mark));
  return performance.now() - began;
}

/** From Enter on a filter until the feed shows what was found. */
export async function timeToSearch(filter: string): Promise<number> {
  const field = document.querySelector<HTMLInputElement>('.filter input');
  const before = document.querySelector('.feed-list');
  field?.select();
  const began = performance.now();
  // Nothing else types as a user does from inside a page.
  // oxlint-disable-next-line typescript/no-deprecated -- Nothing else types into a field from inside the page.
  document.execCommand('insertText', false, filter);
  field?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  for (;;) {
    await new Promise(requestAnimationFrame);
    const list = document.querySelector('.feed-list[aria-busy=false]');
    if (list && list !== before) return performance.now() - began;
    if (performance.now() - began > 30_000) throw new Error(`"${filter}" found nothing`);
  }
}
