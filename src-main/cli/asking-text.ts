import {
  describeItem,
  objector,
  questionTitle,
  secondsLeft,
  type Question,
  type QuestionItem,
  type StuckSession,
} from '../contract/asking.ts';
import { printable } from '../contract/printable.ts';
import { sliceWhole } from '../contract/text-offsets.ts';
import { localTime } from './exchange-text.ts';
import { plural } from './output.ts';

const TEXT_CHARACTERS = 2000;
const CAUSES_NAMED = 5;

/** Each line is made printable by itself, so that recorded text cannot add a line that looks like ours. */
function lines(all: (string | false)[]): string {
  return all.flatMap((line) => (line === false ? [] : printable(line))).join('\n');
}

export function describeQuestion(question: Question): string {
  const { id, repo, items, unlisted } = question;
  const facts = [`Exchange ${id}`, repo, `denied in ${secondsLeft(question, Date.now())} s`].filter(Boolean);
  return lines([
    `${questionTitle(question)} ${facts.join(', ')}.`,
    ...items.flatMap(itemLines),
    unlisted > 0 && `  and ${plural(unlisted, 'more item')}`,
  ]);
}

function itemLines(item: QuestionItem): string[] {
  const { text, cut, objections } = item;
  const start = sliceWhole(text, 0, TEXT_CHARACTERS);
  const whole = !cut && start.length === text.length;
  return [
    `  ${describeItem(item)}${objections.length === 0 ? ', released with it' : ''}: ${start}${whole ? '' : '… (cut)'}`,
    ...objections.flatMap((objection) => {
      const { reason, excerpt } = objection;
      const marked = excerpt ? [`      ${excerpt.before}»${excerpt.match}«${excerpt.after}`] : [];
      return [`    ${objector(objection)}: ${reason}`, ...marked];
    }),
  ];
}

export function describeStuck({ session, agent, repo, exchange, at, causes, allowable, rewind }: StuckSession): string {
  const place = [session !== null && `session ${session}`, repo, `since ${localTime(at)}`].filter(Boolean);
  return lines([
    `${agent} is stuck: ${place.join(', ')}`,
    ...causes
      .slice(0, CAUSES_NAMED)
      .map((cause) => `  The ${describeItem(cause.item)} (${objector(cause)}): ${cause.reason}`),
    causes.length > CAUSES_NAMED && `  and ${causes.length - CAUSES_NAMED} more`,
    `  To go on, ${rewind}${allowable ? `, or run \`gatehouse allow ${exchange}\`` : ''}.`,
  ]);
}
