import { byteSize, plural } from '../contract/amounts.ts';
import { ERASED, type ForgetPreview } from '../contract/erasing.ts';
import type { Survey } from '../record/erasure/planner.ts';

export function previewOf(survey: Survey): ForgetPreview {
  const { target, excerpt, kind, sessions, inFlight, shared } = survey;
  const effects = [
    ...('item' in target ? itemEffects(survey) : sessionEffects(survey)),
    inFlight > 0 && `Gatehouse first waits for ${plural(inFlight, 'exchange')} still under way.`,
    'A signed tombstone will say what was erased and when, with none of its content. This cannot be undone.',
    'The provider and the agent keep their own copies. Whatever the agent sends again is recorded again.',
  ].filter((sentence) => sentence !== false);
  return { target, excerpt, kind, exchanges: survey.exchanges.length, sessions, inFlight, shared, effects };
}

function sessionEffects({ exchanges, shared }: Survey): (string | false)[] {
  return [
    `${plural(exchanges.length, 'exchange')} will be erased, bodies and verdicts too.`,
    shared.sessions > 0 &&
      `What it shares with ${plural(shared.sessions, 'other session')} stays there (${byteSize(shared.bytes)}), such as a system prompt or a file that both read. To erase something everywhere, forget it as an item first.`,
  ];
}

function itemEffects({ exchanges, sessions, findsQuotes }: Survey): string[] {
  return [
    `It will be erased from ${plural(exchanges.length, 'exchange')} in ${plural(sessions, 'session')}, which will show ${ERASED} in its place.`,
    findsQuotes
      ? 'That includes other items that quote it in full. An item that repeats only a part of it keeps that part.'
      : 'It is too short to tell from chance, so it stays wherever it is part of another item.',
  ];
}
