/** A trace in words, the same in the window and in a terminal. */

import type { ItemKind } from './exchange.ts';
import { mayHaveLeft, type Sighting, type TraceReport, type Trail } from './trace.ts';

export const BEYOND_THE_RECORD =
  'Traffic that did not pass through Gatehouse, and copies that were encoded, cut up or reworded';

const ANSWERS: Record<TraceReport['answer'], [title: string, detail: string]> = {
  sent: ['Yes, it was sent', ''],
  maybe_sent: ['It may have left', 'A request with it was on its way, and no answer is recorded. Treat it as sent.'],
  pushed: ['It may have left', 'It is in commits that the bridge let through. Git took them from there.'],
  from_model: ['It only came from the model', 'A reply holds it, and no request that left does.'],
  stopped: ['It was stopped', 'Gatehouse stopped it, and no request that left holds it.'],
  unsent: ['It failed before it could leave', 'No request that left holds it.'],
  handed_off: ['It was handed to an agent', 'No recorded request holds it.'],
  not_found: ['Not found in the record', 'No request, reply, hand-off or push holds this exact text.'],
};

const ITEM_PLACES: Record<ItemKind, string> = {
  system: 'the system prompt',
  user_message: 'a user message',
  assistant_message: "the model's own words",
  tool_definition: 'the definition of a tool',
  tool_call: 'a call that the model made',
  tool_result: 'the result of a call',
  thinking: "the model's own thinking",
  server_tool_use: "the work of a provider's own tool",
  image: 'an image',
  other: 'the body',
  prompt: 'the prompt',
  brief: 'a brief',
  file: 'a file',
};

const OTHER_PLACES = {
  item: 'an item',
  body: 'the body, outside any message',
  header: 'a header',
  path: 'the address',
};

/** Whether part of the record is lost or unreadable. Images and withheld headers are part of every record. */
export function hasHoles({ blindSpots }: TraceReport): boolean {
  return blindSpots.some(({ kind }) => ['gap', 'erased', 'damaged', 'unreadable'].includes(kind));
}

export function answerInWords(report: TraceReport): { title: string; detail: string } {
  const { answer, line, timesSent, trails } = report;
  const [title, detail] = ANSWERS[answer];
  const providers = [...new Set(trails.filter(({ fate }) => fate === 'sent').map(({ provider }) => provider))];
  const resent = ['It was not resent.', 'It was resent once.'][timesSent - 1];
  const sent = `It went to ${new Intl.ListFormat('en').format(providers)}. ${resent ?? `It was resent ${(timesSent - 1).toLocaleString('en')} times.`}`;
  const hedged = hasHoles(report) && !mayHaveLeft(answer);
  return {
    title: [
      title,
      line !== null && mayHaveLeft(answer) ? ', at least in part' : '',
      hedged ? ', but part of the record cannot be searched' : '',
    ].join(''),
    detail: [
      line === null ? '' : `The lines did not travel together as given, so this is about line ${line}, the longest. `,
      answer === 'sent' ? sent : detail,
    ].join(''),
  };
}

export function wayInWords({ fate, agent, gate, provider, origin }: Trail): string {
  if (gate !== 'model') return gate === 'spawn.handoff' ? `A hand-off to ${agent}` : 'A push';
  const other = `${provider || 'no provider'}${origin === null ? '' : ` (${origin})`}`;
  return fate === 'from_model' ? `From ${other} to ${agent}` : `From ${agent} to ${other}`;
}

/** Completes "In …". */
export function placeInWords({ place, item }: Sighting): string {
  if (!item) return OTHER_PLACES[place];
  return [ITEM_PLACES[item.kind], item.path, item.turn === undefined ? '' : `turn ${item.turn}`]
    .filter(Boolean)
    .join(', ');
}

export function callLabel({ item }: Sighting): string {
  return item?.kind === 'tool_result' ? 'Read by' : 'Call';
}

export function timesInWords({ count, sessions }: Trail): string {
  const times = count === 1 ? 'once' : `${count.toLocaleString('en')} times`;
  return sessions > 1 ? `${times} in ${sessions.toLocaleString('en')} sessions` : times;
}
