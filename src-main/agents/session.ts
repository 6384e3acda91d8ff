/** Where a request stands in an agent's work, from what the agent itself sends. */

import { LRUCache } from 'lru-cache';
import type { HeaderPairs, Item, SideCall, Subagent } from '../contract/exchange.ts';
import { objectOf } from '../outline/json.ts';
import { headerValue } from '../proxy/headers.ts';

const SESSION_HEADERS = ['x-claude-code-session-id', 'session-id', 'x-opencode-session-id', 'x-session-id'];
const MAX_LABEL = 200;
/** These declare tools on every turn of a conversation, so a call with none is on the side. */
const CODING_AGENTS = /^(claude-cli|codex|GeminiCLI|opencode)/i;
const OPENINGS: [SideCall, RegExp][] = [
  ['title', /\btitle generator\b|\bgenerate\b[^.]{0,60}\btitle\b|\bnaming a coding session\b/i],
  ['routing', /\bTask Routing AI\b/],
];

/** opencode names only a subagent's parent, which may be a subagent too. That one has called before it. */
const topSessions = new LRUCache<string, string>({ max: 2000 });

export function label(text: string | undefined): string | null {
  return text?.slice(0, MAX_LABEL).toWellFormed() || null;
}

/** A subagent's requests have the session of the conversation that started it. */
export function threadOf(headers: HeaderPairs): { session: string | undefined; subagent: Subagent | null } {
  const value = (name: string): string | undefined => headerValue(headers, name) || undefined;
  const own = SESSION_HEADERS.map(value).find(Boolean);
  // opencode gives each subagent a session of its own, and names the parent's.
  const parentSession = value('x-parent-session-id') ?? value('x-opencode-parent-session-id');
  const session = parentSession === undefined ? own : (topSessions.get(label(parentSession) ?? '') ?? parentSession);
  const codexThread = value('x-openai-subagent') && value('thread-id');
  const id = label(value('x-claude-code-agent-id') ?? codexThread ?? (parentSession && own));
  if (parentSession && session && id) topSessions.set(id, label(session) ?? '');
  const parent = value('x-claude-code-parent-agent-id') ?? value('x-codex-parent-thread-id') ?? parentSession;
  return {
    session,
    subagent: id === null || id === session ? null : { id, parent: parent === session ? null : label(parent) },
  };
}

/** Why a request is no turn of the conversation, if it is not. A label only: side calls are judged like any other. */
export function sideCallOf(path: string, headers: HeaderPairs, items: readonly Item[]): SideCall | null {
  if (headerValue(headers, 'upgrade')?.toLowerCase() === 'websocket') return 'set_up';
  if (/(\/count_tokens|\/input_tokens|:countTokens)\/?$/.test(path)) return 'token_count';
  const { request_kind: kind, thread_source: source } = codexMetadata(headers);
  if (source === 'thread_title') return 'title';
  if (kind === 'prewarm') return 'set_up';
  if (kind === 'compaction' || path.endsWith('/responses/compact')) return 'compaction';

  const hasTools = items.some((item) => item.kind === 'tool_definition');
  if (hasTools || !CODING_AGENTS.test(headerValue(headers, 'user-agent') ?? '')) return null;
  const openings = items.filter((item) => item.kind === 'system').map(({ text }) => text.slice(0, 1000));
  return OPENINGS.find(([, pattern]) => openings.some((text) => pattern.test(text)))?.[0] ?? 'other';
}

function codexMetadata(headers: HeaderPairs): Record<string, unknown> {
  try {
    return objectOf(JSON.parse(headerValue(headers, 'x-codex-turn-metadata') ?? '{}'));
  } catch {
    return {};
  }
}
