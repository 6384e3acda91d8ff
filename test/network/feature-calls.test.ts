import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isFeatureCall } from '../../src-main/exchange/feature-calls.ts';
import { providersIn } from '../../src-main/proxy/https-proxy/providers.ts';

const on = (name: string, base: string) => providersIn({ [name]: `https://api.corp.test${base}` });

test.for([
  ['anthropic', '', '/api/oauth/claude_cli/create_api_key', true],
  ['anthropic', '', '/api/event_logging/batch', true],
  ['anthropic', '', '/v1/code/sessions/abc/bridge', true],
  ['anthropic', '', '/v1/files', false],
  ['anthropic', '', '/api/chat', false],
  ['anthropic', '', '/api/v1/rerank', false],
  ['anthropic', '/api/llm', '/api/llm/v1/files', false],
  ['chatgpt', '/backend-api/codex', '/backend-api/wham/usage', true],
  ['chatgpt', '/backend-api/codex', '/backend-api/codex/analytics-events/events', true],
  ['chatgpt', '/backend-api/codex', '/backend-api/codex/memories/trace_summarize', false],
  ['chatgpt', '/backend-api/codex', '/backend-api/conversation', false],
  ['openrouter', '/api', '/api/v1/auth/keys', true],
  ['gateway', '', '/key/generate', true],
  ['gateway', '/llm', '/oauth2/token', true],
  ['gateway', '/auth', '/auth/v1/files', false],
  ['gateway', '', '/api/run', false],
] as const)('for %s under "%s", %s is a feature call: %s', ([name, base, path, expected]) => {
  expect(isFeatureCall(path, on(name, base))).toBe(expected);
});

test('no prefix turns a model call into a feature call', async () => {
  const segment = fc.oneof(fc.constantFrom('api', 'oauth', 'v1', 'sessions', 'keys', '..'), fc.webSegment());
  const call = fc.constantFrom(
    '/v1/messages',
    '/v1/messages/count_tokens',
    '/v1/%6dessages',
    '/responses/compact',
    '/chat/completions/',
    '/v1/embeddings',
    '/models/m:streamGenerateContent',
    '/api/generate',
  );
  await fc.assert(
    fc.property(fc.array(segment), call, (prefix, path) => {
      expect(isFeatureCall(prefix.map((each) => `/${each}`).join('') + path, on('anthropic', ''))).toBe(false);
    }),
    { seed: 3, numRuns: 1000 },
  );
});
