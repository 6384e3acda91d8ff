import type { Guardrail } from '../../sdk/index.ts';

const HANDED_OVER = ['prompt', 'brief', 'file'] as const;

/** What reaches the model from outside. Nothing at `model.response`, so replies keep streaming. */
export const INPUT = {
  'model.request': ['user_message', 'tool_result'],
  'spawn.handoff': HANDED_OVER,
  'bridge.ingress': HANDED_OVER,
} as const satisfies Guardrail['reads'];

/** Earlier replies in a request are left out: they were judged as they came. */
export const INPUT_AND_OUTPUT = {
  ...INPUT,
  'model.request': ['system', ...INPUT['model.request']],
  'model.response': ['assistant_message', 'tool_call', 'server_tool_use'],
} as const satisfies Guardrail['reads'];
