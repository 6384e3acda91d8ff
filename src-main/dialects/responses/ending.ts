import { countOf, objectOf, tryParseJson } from '../../outline/json.ts';
import { namedEvent, type ServerEvent } from '../event-stream.ts';
import { STOP_CODE } from '../openai/errors.ts';

const OWN_RESPONSE = { id: 'resp_gatehouse', created_at: 0, model: 'gatehouse' };

/** The response fails. OpenAI's SDK takes no event before `response.created`, so there is one in any case. */
export function ending(sent: readonly ServerEvent[], message: string): string[] {
  const [first, last] = [sent[0], sent.at(-1)].map((event) => objectOf(tryParseJson(event?.data ?? '')));
  const { id, created_at, model } = { ...OWN_RESPONSE, ...objectOf(first?.response) };
  const response = { id, object: 'response', created_at, model, output: [] };
  const failed = { ...response, status: 'failed', error: { code: STOP_CODE, message } };
  const events = [
    ...(first?.response ? [] : [{ type: 'response.created', response: { ...response, status: 'in_progress' } }]),
    { type: 'response.failed', response: failed },
  ];
  const next = (countOf(last?.sequence_number) ?? -1) + 1;
  return [events.map((event, index) => namedEvent({ ...event, sequence_number: next + index })).join('')];
}
