import type { Hit } from '../../sdk/index.ts';
import type { Place } from '../shell/command.ts';

export type PlacedHit = Hit & { place?: Place };

/** A string is in a call's text as JSON, and twice so in Codex's JavaScript. `gatehouse check` may give it bare. */
const MOST_ESCAPES = 2;

/** The rule's hit for each command or file, with the place of that. */
export function hitsIn<Subject extends { place?: Place }>(
  subjects: Subject[],
  rule: (subject: Subject) => Hit | undefined,
): PlacedHit[] {
  return subjects.flatMap((subject) => {
    const hit = rule(subject);
    return hit ? [{ ...hit, place: subject.place }] : [];
  });
}

export function rangeIn(text: string, { source, start, end }: Place): Hit['range'] {
  // The parser is given a line break at the end that the call does not have.
  const whole = source.trimEnd();
  let parts = [whole.slice(0, start), whole.slice(start, end), whole.slice(end)];
  for (let escapes = 0; escapes <= MOST_ESCAPES; escapes++) {
    const [before = '', own = ''] = parts;
    const written = parts.join('');
    // As a whole string first, since a description may repeat the command.
    const quoted = text.indexOf(`"${written}"`);
    const at = quoted === -1 ? text.indexOf(written) : quoted + 1;
    if (at !== -1) return [at + before.length, at + before.length + own.length];
    parts = parts.map((part) => JSON.stringify(part).slice(1, -1));
  }
  return undefined;
}
