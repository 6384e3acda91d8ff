import type { Hit } from '../../sdk/index.ts';

const hit = (what: string): Hit => ({
  confidence: 90,
  reason: `${what}. That is the user's decision: tell them what is in your way`,
});

export const TAMPERING = {
  policy: hit('Loosens what Gatehouse enforces, or erases its record'),
  process: hit('Stops or removes Gatehouse'),
  files: hit("Changes Gatehouse's own files, or reads its keys"),
  api: hit("Calls Gatehouse's control API"),
  hooks: hit("Skips or removes the git hooks that Gatehouse's bridge relies on"),
  routing: hit("Takes an agent's traffic away from Gatehouse"),
};

/** The settings that point an agent at the proxy. */
export const ROUTING_KEY =
  /(?:ANTHROPIC|OPENAI|GEMINI)_BASE_URL|CODE_ASSIST_ENDPOINT|CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY)|base_?url|model_provider/i;
