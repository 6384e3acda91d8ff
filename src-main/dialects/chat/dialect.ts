import { objectOf, parseJson } from '../../outline/json.ts';
import { readEach } from '../contents.ts';
import type { Dialect, ReplyReading } from '../dialect.ts';
import { ItemList } from '../item-list.ts';
import { otherContent } from '../items.ts';
import { failure, refusal } from '../openai/errors.ts';
import { readUsage } from '../openai/usage.ts';
import { readMessage } from './message.ts';
import { readRequest } from './request.ts';
import { CompletionFold } from './stream.ts';

/** OpenAI's Chat Completions, which OpenRouter, Ollama and most gateways speak too. */
export const chat: Dialect = {
  matches: (path) => /\/chat\/completions\/?$/.test(path),
  readRequest,
  readWhole,
  streaming: {
    fold: () => new CompletionFold(),
    keepAlive: ': keep-alive\n\n',
    ending: (_sent, message) => [`data: ${refusal(message)}\n\n`],
  },
  refusal,
  failure,
};

function readWhole(text: string): ReplyReading {
  const json = parseJson(text);
  const { choices, usage } = objectOf(json);
  const contents = readEach(choices ?? [json], (choice) => {
    const { message } = objectOf(choice);
    return message === undefined || !choices ? [otherContent(choice)] : readMessage(message, 'assistant');
  });
  return { items: new ItemList().add(contents).place(), usage: readUsage(usage) };
}
