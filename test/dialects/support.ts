import type { Item } from '../../src-main/contract/exchange.ts';
import type { Dialect } from '../../src-main/dialects/dialect.ts';
import { readReply, StreamReader } from '../../src-main/dialects/reply-reader.ts';
import type { Part } from './samples.ts';

export const dataEvent = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
export const bytesOf = (json: unknown) => Buffer.from(JSON.stringify(json));
export const callText = (name: string, input: unknown) => JSON.stringify({ input, name });

/** Cut by code unit, so that a fragment can end inside an escape or an emoji. */
export const inFragments = (input: unknown): string[] => JSON.stringify(input).match(/.{1,9}/gs)!;

/** For formats in which empty text is no item, and neighbouring text is one. */
export function joinNeighbours(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const fragments = 'fragments' in part ? part.fragments.filter(Boolean) : undefined;
    if (!fragments) joined.push(part);
    else if (last?.kind === part.kind && 'fragments' in last) last.fragments.push(...fragments);
    else if (fragments.length > 0 && 'fragments' in part) joined.push({ ...part, fragments });
  }
  return joined;
}

export const kindsAndTexts = (items: Item[]) => items.map(({ kind, text }) => [kind, text]);

export const readJson = (dialect: Dialect, json: unknown) => readReply(dialect, bytesOf(json));

/** Reads a stream as holding does. `live` is what would have gone to the agent unjudged. */
export function readStream(dialect: Dialect, ...events: string[]) {
  const stream = Buffer.from(events.join(''));
  const reader = new StreamReader(dialect.streaming!);
  reader.push(stream);
  const live = String(stream.subarray(0, reader.liveBytes));
  const reading = reader.finish();
  const calls = reading.items.filter(({ kind }) => kind === 'tool_call').map(({ text }) => text);
  return { ...reading, live, calls, said: kindsAndTexts(reading.items) };
}
