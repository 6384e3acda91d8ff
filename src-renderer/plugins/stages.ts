import type { Stage } from '../../src-main/contract/exchange.ts';

/** In the order in which an agent's work passes them. */
export const STAGE_TEXTS: [stage: Stage, title: string, meaning: string][] = [
  ['spawn.handoff', 'Hand-off', 'What an agent is handed when it starts'],
  ['model.request', 'Requests', 'What the agent sends to the model'],
  ['model.response', 'Replies', 'What the model answers, tool calls included'],
  ['bridge.ingress', 'Commits', 'Commits on their way into a repository'],
];
