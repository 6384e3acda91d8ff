import { objectOf, parseJson } from '../../outline/json.ts';
import type { Dialect, ReplyReading } from '../dialect.ts';
import { namedEvent } from '../event-stream.ts';
import { ItemList } from '../item-list.ts';
import { otherContent } from '../items.ts';
import { readBlocks } from './blocks.ts';
import { ending, policyError } from './ending.ts';
import { readRequest } from './request.ts';
import { MessageFold } from './stream.ts';
import { readUsage } from './usage.ts';

/** Anthropic's Messages API, token counting included. */
export const anthropic: Dialect = {
  matches: (path) => /\/messages(\/count_tokens)?\/?$/.test(path),
  readRequest,
  readWhole,
  streaming: { fold: () => new MessageFold(), keepAlive: namedEvent({ type: 'ping' }), ending },
  refusal: (message) => JSON.stringify(policyError(message)),
  failure: (message) => JSON.stringify({ type: 'error', error: { type: 'api_error', message } }),
};

function readWhole(text: string): ReplyReading {
  const json = parseJson(text);
  const { content, usage, input_tokens: countedTokens } = objectOf(json);
  if (content === undefined && typeof countedTokens === 'number') return { items: [] };
  const contents = content === undefined ? [otherContent(json)] : readBlocks(content, 'assistant_message');
  return { items: new ItemList().add(contents).place(), usage: readUsage(usage) };
}
