import { objectOf, parseJson } from '../../outline/json.ts';
import { readEach } from '../contents.ts';
import type { Dialect, ReplyReading } from '../dialect.ts';
import { namedEvent } from '../event-stream.ts';
import { ItemList } from '../item-list.ts';
import { otherContent } from '../items.ts';
import { failure, refusal } from '../openai/errors.ts';
import { readUsage } from '../openai/usage.ts';
import { ending } from './ending.ts';
import { readItem } from './items.ts';
import { readRequest } from './request.ts';
import { ResponseFold } from './stream.ts';

/** OpenAI's Responses API, token counting and compaction included. */
export const responses: Dialect = {
  matches: (path) => /\/responses(\/(compact|input_tokens))?\/?$/.test(path),
  readRequest,
  readWhole,
  streaming: {
    fold: () => new ResponseFold(),
    // Codex does not count a comment as a sign of life.
    keepAlive: namedEvent({ type: 'keepalive' }),
    opensBeforeKeepAlive: true,
    ending,
  },
  refusal,
  failure,
};

function readWhole(text: string): ReplyReading {
  const json = parseJson(text);
  const { output, usage, input_tokens: countedTokens } = objectOf(json);
  if (output === undefined && typeof countedTokens === 'number') return { items: [] };
  const contents = output === undefined ? [otherContent(json)] : readEach(output, readItem);
  return { items: new ItemList().add(contents).place(), usage: readUsage(usage) };
}
