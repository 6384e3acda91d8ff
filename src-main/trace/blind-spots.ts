import { plural } from '../contract/amounts.ts';
import type { BlindSpot } from '../contract/trace.ts';
import type { LongRead } from '../record/long-read.ts';
import type { Findings } from './findings.ts';

const MOST_NAMED = 12;

/** What a trace could not see into. */
export function blindSpotsOf({ obstacles, withheld }: Findings, record: LongRead): BlindSpot[] {
  const { lost = 0, erased = 0, damaged = 0, unreadable = 0, media = 0 } = Object.fromEntries(obstacles);
  const notices = record.notices().map(({ entry }) => entry);
  const gaps = notices.filter((entry) => entry.type === 'gap').filter((gap) => gap.lostBodies + gap.lostEntries > 0);
  const erasedEntries = record.db.prepare<[], number>('SELECT count(*) FROM entries WHERE json IS NULL').pluck().get();
  const names = [...withheld].toSorted((a, b) => Number(isKeyName(b)) - Number(isKeyName(a)));
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';

  const spots: [present: unknown, kind: BlindSpot['kind'], what: string][] = [
    [gaps.length, 'gap', `What was lost in ${plural(gaps.length, 'gap')}, the last from ${gaps.at(-1)?.from}`],
    [lost, 'gap', `${plural(lost, 'request')} whose body could not be recorded`],
    [erasedEntries, 'erased', `${plural(erasedEntries ?? 0, 'erased entry', 'erased entries')} of the record`],
    [erased, 'erased', `What was erased from ${plural(erased, 'request')}`],
    [damaged, 'damaged', `${plural(damaged, 'edited or damaged exchange')}. Run \`gatehouse verify\``],
    [notices.some(({ type }) => type === 'damage'), 'damaged', 'What the record lost when it was found damaged'],
    [
      unreadable,
      'unreadable',
      `What could not be decoded, or was too large to keep, in ${plural(unreadable, 'request')}`,
    ],
    [media, 'media', `Images, documents or encrypted reasoning in ${plural(media, 'request')}`],
    [
      names.length,
      'withheld',
      `The values of these headers and parameters, which are sent but never recorded: ${names.slice(0, MOST_NAMED).join(', ')}${more}`,
    ],
  ];
  return spots.filter(([present]) => Boolean(present)).map(([, kind, what]) => ({ kind, what }));
}

function isKeyName(name: string): boolean {
  return /auth|key|token|cookie/.test(name);
}
