/** What each kind of server is sent. Always one text, as a plain string: only the last message is judged. */

import { readChat, readChecks, readGuardrailChecks, type Reader } from './answers.ts';
import type { RouteName, Settings } from './settings.ts';

export type Direction = 'input' | 'output';

interface Route {
  path: string;
  body(text: string, direction: Direction, settings: Settings): object;
  read: Reader;
}

/** System and tool messages would pass without a rail being run, so every input is the user's. */
function message(content: string, direction: Direction): object {
  return { role: direction === 'input' ? 'user' : 'assistant', content };
}

/** On the chat route, output rails need a user's turn before the text. */
function conversation(text: string, direction: Direction): object[] {
  return [...(direction === 'output' ? [message('', 'input')] : []), message(text, direction)];
}

/** With `dialog` on, the server would generate an answer. */
function checkOnly(direction: Direction): object {
  const rails = { input: direction === 'input', output: direction === 'output', dialog: false, retrieval: false };
  return { rails, log: { activated_rails: true } };
}

export const ROUTES: Record<RouteName, Route> = {
  checks: {
    path: '/v1/checks',
    body: (text, direction, { model, configId }) => ({
      model,
      messages: [message(text, direction)],
      guardrails: { config_id: configId, rail_types: [direction] },
    }),
    read: readChecks,
  },
  'guardrail-checks': {
    path: '/v1/guardrail/checks',
    body: (text, direction, { model, configId }) => ({
      model,
      messages: [message(text, direction)],
      guardrails: { config_id: configId },
    }),
    read: readGuardrailChecks,
  },
  chat: {
    path: '/v1/chat/completions',
    body: (text, direction, { model, configId }) => ({
      model,
      messages: conversation(text, direction),
      guardrails: { config_id: configId, options: checkOnly(direction) },
    }),
    read: (answer, text) => readChat(answer.choices?.[0]?.message?.content, answer.guardrails?.log, text),
  },
  'legacy-chat': {
    path: '/v1/chat/completions',
    body: (text, direction, { configId }) => ({
      config_id: configId,
      messages: conversation(text, direction),
      options: checkOnly(direction),
    }),
    read: (answer, text) => readChat(answer.messages?.at(-1)?.content, answer.log, text),
  },
};
