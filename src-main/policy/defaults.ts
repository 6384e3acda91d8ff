import type { Policy } from '../contract/policy.ts';

/** The policy before the first act: record everything, judge nothing. */
export const DEFAULT_POLICY: Policy = {
  providers: {
    anthropic: 'https://api.anthropic.com',
    openai: 'https://api.openai.com',
    chatgpt: 'https://chatgpt.com/backend-api/codex',
    gemini: 'https://generativelanguage.googleapis.com',
    'gemini-code-assist': 'https://cloudcode-pa.googleapis.com',
    openrouter: 'https://openrouter.ai/api',
    ollama: 'http://127.0.0.1:11434',
  },
  plugins: [],
  defaultGuardrails: [],
  agentGuardrails: {},
  exceptions: [],
  failMode: 'closed',
  plan: 'unlimited',
  askMe: false,
  retention: { days: null, bytes: null },
};
