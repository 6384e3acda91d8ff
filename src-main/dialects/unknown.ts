import { decodeText, tryParseJson } from '../outline/json.ts';
import type { Item } from '../contract/exchange.ts';
import type { Dialect } from './dialect.ts';
import { ItemList } from './item-list.ts';
import { content } from './items.ts';

/** For paths that no dialect claims: each body is one item of kind `other`. */
export const unknownDialect: Dialect = {
  matches: () => true,
  readRequest: (body, path) => ({ items: asOneItem(body.length > 0 ? decodeText(body) : path) }),
  readWhole: (text) => ({ items: text === '' ? [] : asOneItem(text) }),
  refusal: (message) => errorBody('policy_blocked', message),
  failure: (message) => errorBody('api_error', message),
};

function asOneItem(text: string): Item[] {
  // JSON is written again, so that an escape such as \u00e9 cannot hide a word from a plugin.
  const json = tryParseJson(text);
  return new ItemList().add([content('other', json === undefined ? text : JSON.stringify(json))]).place();
}

/** Every provider's client finds the text at `error.message`. */
function errorBody(type: string, message: string): string {
  return JSON.stringify({ type: 'error', error: { type, code: 'invalid_prompt', message } });
}
