import { diffArrays } from 'diff';

const CONTEXT_LINES = 3;
/** Past this many differing lines, everything is shown as replaced: the search is quadratic in them. */
const MOST_EDITS = 600;

export interface DiffLine {
  /** A `gap` stands for lines that are not shown. */
  is: 'same' | 'added' | 'removed' | 'gap';
  text: string;
  changed?: [from: number, to: number];
}

export function diffLines(before: string, after: string): DiffLine[] {
  const [old, current] = [linesOf(before), linesOf(after)];
  const blocks = diffArrays(old, current, { maxEditLength: MOST_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: current, removed: false, added: true },
  ];
  return markChanges(
    blocks.flatMap(({ value, added, removed }, index): DiffLine[] => {
      const lines = value.map((text): DiffLine => ({ is: added ? 'added' : removed ? 'removed' : 'same', text }));
      const [head, tail] = [index === 0 ? 0 : CONTEXT_LINES, index === blocks.length - 1 ? 0 : CONTEXT_LINES];
      const hidden = lines.length - head - tail;
      if (added || removed || hidden < 2) return lines;
      const gap: DiffLine = { is: 'gap', text: `${hidden.toLocaleString()} unchanged lines` };
      return [...lines.slice(0, head), gap, ...lines.slice(head + hidden)];
    }),
  );
}

/** Where as many lines were added as removed, marks in each pair the words that differ. */
export function markChanges(lines: DiffLine[]): DiffLine[] {
  const endOfRun = (from: number, is: DiffLine['is']): number => {
    let end = from;
    while (lines[end]?.is === is) end++;
    return end;
  };
  for (let start = 0; start < lines.length;) {
    const middle = endOfRun(start, 'removed');
    const end = endOfRun(middle, 'added');
    if (middle - start === end - middle) {
      for (let at = start; at < middle; at++) markPair(lines[at], lines[at + middle - start]);
    }
    start = Math.max(end, start + 1);
  }
  return lines;
}

function markPair(old: DiffLine | undefined, current: DiffLine | undefined): void {
  if (!old || !current) return;
  const shortest = Math.min(old.text.length, current.text.length);
  const inWord = (character = ''): boolean => /[\w\u0080-\uffff]/.test(character);
  let [head, tail] = [0, 0];
  while (head < shortest && old.text[head] === current.text[head]) head++;
  while (head > 0 && inWord(old.text[head - 1])) head--;
  while (tail < shortest - head && old.text.at(-tail - 1) === current.text.at(-tail - 1)) tail++;
  while (tail > 0 && inWord(old.text.at(-tail))) tail--;
  if (head + tail < shortest / 4) return;
  for (const line of [old, current]) line.changed = [head, line.text.length - tail];
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}
