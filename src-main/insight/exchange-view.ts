import { rewindAdvice } from '../agents/rewind.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Item, Side } from '../contract/exchange.ts';
import { PARTS, STEPS_PER_PAGE } from '../contract/insight.ts';
import type { ExchangeView, LaterResults, Part, StepPage } from '../contract/insight.ts';
import { headerValue } from '../proxy/headers.ts';
import { evidenceOf } from './evidence.ts';
import { rasterBytes } from './pictures.ts';
import { shown } from './shown-item.ts';
import { neighbour, type Source } from './source.ts';
import { bytesOf, partsOf, type WholeStep } from './steps.ts';

interface ItemQuestion {
  id: string;
  side: Side;
  item: string;
}

export function exchangeView(source: Source, id: string): ExchangeView {
  const detail = source.detail(id);
  const { items: asked, ...request } = detail.request;
  const parts = partsOf(asked, detail.response?.items ?? []);
  const sizes = PARTS.map((part) => {
    const bytes = bytesOf(parts[part].flatMap(({ item, results }) => [item, ...results]));
    return [part, { steps: parts[part].length, bytes }];
  });
  return {
    ...detail,
    request,
    response: detail.response && withoutItems(detail.response),
    fresh: pageOf(parts, 'fresh', 0),
    reply: pageOf(parts, 'reply', 0),
    sizes: Object.fromEntries(sizes) as ExchangeView['sizes'],
    evidence: evidenceOf(detail),
    rewind: rewindAdvice(detail.agent, headerValue(request.headers, 'user-agent')),
    timing: source.find(id).response?.timing ?? null,
  };
}

export function stepPage(source: Source, { id, part, page }: { id: string; part: Part; page: number }): StepPage {
  const { request, response } = source.detail(id);
  return pageOf(partsOf(request.items, response?.items ?? []), part, page);
}

/** A reply's calls are answered in the next turn's request. */
export function laterResults(source: Source, id: string): LaterResults | null {
  const detail = source.detail(id);
  const next = neighbour(source, detail, 'after');
  if (!next) return null;
  const answers = partsOf(source.detail(next.id).request.items, []).fresh.filter(({ results }) => results.length > 0);
  const results: LaterResults['results'] = {};
  for (const call of detail.response?.items.filter(({ kind }) => kind === 'tool_call').slice(0, STEPS_PER_PAGE) ?? []) {
    // Where the provider gives a call no id, the agent makes one up for its history.
    const position = answers.findIndex(({ item }) =>
      call.callId === undefined ? item.digest === call.digest : item.callId === call.callId,
    );
    const [answer] = position === -1 ? [] : answers.splice(position, 1);
    if (answer) results[call.id] = answer.results.map((item) => shown(item, 'request'));
  }
  return { exchange: next.id, results };
}

export function itemText(source: Source, question: ItemQuestion): string {
  return itemOf(source, question).text;
}

export function itemImage(source: Source, question: ItemQuestion): Uint8Array {
  const bytes = rasterBytes(itemOf(source, question));
  if (bytes) return bytes;
  throw new GatehouseError('not_found', `Item ${question.item} is no inline PNG, JPEG, GIF or WebP image.`);
}

function itemOf(source: Source, { id, side, item }: ItemQuestion): Item {
  const found = source.detail(id)[side]?.items.find((each) => each.id === item);
  if (found) return found;
  throw new GatehouseError('not_found', `The ${side} of exchange ${id} has no item "${item}". See \`gatehouse show\`.`);
}

function pageOf(parts: Record<Part, WholeStep[]>, part: Part, page: number): StepPage {
  const show = (item: Item): ReturnType<typeof shown> => shown(item, part === 'reply' ? 'response' : 'request');
  const steps = parts[part].slice(page * STEPS_PER_PAGE, (page + 1) * STEPS_PER_PAGE);
  return {
    steps: steps.map(({ item, results }) => ({ item: show(item), results: results.map(show) })),
    total: parts[part].length,
  };
}

function withoutItems<Message extends { items: Item[] }>({ items: _items, ...facts }: Message): Omit<Message, 'items'> {
  return facts;
}
