// Short ways to put something before the plugins, and to see what came of it.
import type { Stage, Verdict } from '../../src-main/contract/exchange.ts';
import { prompt, type Gatehouse } from './gatehouse.ts';

export const guardrail = (id: string, extra: object = {}) => ({ id, title: `About ${id}`, default: true, ...extra });

/** A request with one user message for each text. */
export const saying = (...texts: string[]) => prompt(texts.map((text) => ({ type: 'text', text })));

/** A request whose history has a prompt (item 0), a Bash call (item 1) and its result (item 2). */
export function afterCall(input: object, result: string) {
  return prompt('', {
    messages: [
      { role: 'user', content: 'Go' },
      { role: 'assistant', content: [{ type: 'tool_use', id: 'call_a', name: 'Bash', input }] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'call_a', content: result }] },
    ],
  });
}

export const IMAGE = { type: 'image', source: { type: 'base64', media_type: 'image/png', data: 'AAAA' } };

/** Sends a request, and gives its exchange once every verdict is in. */
export async function exchangeOf(gatehouse: Gatehouse, body: unknown, agent = 'claude') {
  await gatehouse.send(body, { path: `/${agent}/anthropic/v1/messages` });
  const exchange = await gatehouse.last();
  const at = (stage: Stage): Verdict | undefined => exchange.verdicts.find((each) => each.stage === stage);
  return { ...exchange, request: at('model.request'), response: at('model.response') };
}

export async function outcomeOf(gatehouse: Gatehouse, body: unknown, agent?: string) {
  return (await exchangeOf(gatehouse, body, agent)).outcome;
}

export async function healthOf({ client }: Pick<Gatehouse, 'client'>, alias = 'probe') {
  return (await client.plugins()).pinned.find((each) => each.alias === alias)!.health;
}
