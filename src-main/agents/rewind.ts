const REWIND = [
  { agent: /claude/i, how: 'use /rewind to go back to before that turn' },
  { agent: /codex/i, how: 'press Esc twice and pick the prompt before that turn' },
  { agent: /gemini/i, how: 'use /rewind to go back to before that turn' },
  { agent: /opencode/i, how: 'use /undo until that turn is gone' },
];

export function isGeminiCli(userAgent = ''): boolean {
  return /^GeminiCLI/i.test(userAgent);
}

/** How to take a turn out of an agent's history. The user names the agent, so its `user-agent` says more. */
export function rewindAdvice(agent: string, userAgent = ''): string {
  const known = [userAgent, agent].flatMap((name) => REWIND.filter((each) => each.agent.test(name)));
  return known[0]?.how ?? 'go back to before that turn or start a new conversation';
}
