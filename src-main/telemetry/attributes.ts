/** All that is said of an exchange to a collector. What could quote the traffic is said only under `content`. Pure. */
/* oxlint-disable typescript/no-deprecated -- The gen_ai names still hold; their definitions moved to another repository. */

import type { Attributes } from '@opentelemetry/api';
import {
  ATTR_ERROR_TYPE,
  ATTR_GEN_AI_AGENT_NAME,
  ATTR_GEN_AI_CONVERSATION_ID,
  ATTR_GEN_AI_OPERATION_NAME,
  ATTR_GEN_AI_PROVIDER_NAME,
  ATTR_GEN_AI_REQUEST_MODEL,
  ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS,
  ATTR_GEN_AI_USAGE_INPUT_TOKENS,
  ATTR_GEN_AI_USAGE_OUTPUT_TOKENS,
  ATTR_HTTP_RESPONSE_STATUS_CODE,
  ATTR_URL_PATH,
  ATTR_VCS_REF_HEAD_NAME,
} from '@opentelemetry/semantic-conventions/incubating';
import type { ExchangeSummary, Verdict } from '../contract/exchange.ts';
import type { AuditEvent } from '../contract/figures.ts';
import { promptTokens } from '../contract/insight.ts';
import { named } from '../contract/names.ts';
import { withoutQuery } from '../proxy/route.ts';

/** As the GenAI conventions spell it since they moved to a repository of their own. The package has the older name. */
const ATTR_GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS = 'gen_ai.usage.cache_write.input_tokens';

const PROVIDER_NAMES = { chatgpt: 'openai', gemini: 'gcp.gemini', 'gemini-code-assist': 'gcp.gen_ai' };
const OPERATIONS: [path: RegExp, name: string][] = [
  [/\/(messages|responses|chat\/completions)\/?$/, 'chat'],
  [/:(streamG|g)enerateContent$/, 'generate_content'],
  [/\/completions\/?$/, 'text_completion'],
  [/\/embeddings\/?$/, 'embeddings'],
];

/** `undefined` for what asks no model for anything: counting tokens, listing models, a hand-off or a push. */
function operationOf({ method, path }: ExchangeSummary): string | undefined {
  return method === 'POST' ? OPERATIONS.find(([ending]) => ending.test(withoutQuery(path)))?.[1] : undefined;
}

export function spanNameOf(exchange: ExchangeSummary): string {
  const operation = operationOf(exchange);
  if (operation === undefined) return exchange.gate === 'model' ? exchange.method : exchange.gate;
  return exchange.model === null ? operation : `${operation} ${exchange.model}`;
}

export function errorTypeOf({ outcome, status }: ExchangeSummary): string | undefined {
  if (outcome !== 'forwarded') return `gatehouse.${outcome}`;
  return status !== null && status >= 400 ? String(status) : undefined;
}

export function exchangeAttributes(exchange: ExchangeSummary, content: boolean): Attributes {
  const { provider, usage, tools } = exchange;
  return given({
    [ATTR_GEN_AI_OPERATION_NAME]: operationOf(exchange),
    [ATTR_GEN_AI_PROVIDER_NAME]: named(PROVIDER_NAMES, provider) ?? provider,
    [ATTR_GEN_AI_REQUEST_MODEL]: exchange.model,
    [ATTR_GEN_AI_AGENT_NAME]: exchange.agent,
    [ATTR_GEN_AI_CONVERSATION_ID]: exchange.session,
    [ATTR_GEN_AI_USAGE_INPUT_TOKENS]: usage && promptTokens(usage),
    [ATTR_GEN_AI_USAGE_OUTPUT_TOKENS]: usage?.output,
    [ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS]: usage?.cacheRead,
    [ATTR_GEN_AI_USAGE_CACHE_WRITE_INPUT_TOKENS]: usage?.cacheWrite,
    [ATTR_HTTP_RESPONSE_STATUS_CODE]: exchange.status,
    [ATTR_ERROR_TYPE]: errorTypeOf(exchange),
    'gatehouse.exchange.id': exchange.id,
    'gatehouse.exchange.outcome': exchange.outcome,
    'gatehouse.exchange.standing': exchange.standing,
    'gatehouse.exchange.side_call': exchange.sideCall,
    'gatehouse.exchange.tool_count': tools.length,
    ...(content && {
      [ATTR_URL_PATH]: withoutQuery(exchange.path),
      [ATTR_VCS_REF_HEAD_NAME]: exchange.branch,
      'gatehouse.exchange.folder': exchange.repo,
      'gatehouse.exchange.headline': exchange.headline,
      'gatehouse.exchange.cause': exchange.cause?.headline,
      'gatehouse.exchange.problem': exchange.problem,
      'gatehouse.exchange.tools': tools.length > 0 ? tools : null,
    }),
  });
}

export function verdictAttributes(verdict: Verdict, content: boolean): Attributes {
  return given({
    'gatehouse.stage': verdict.stage,
    'gatehouse.plugin': verdict.plugin,
    'gatehouse.verdict.mode': verdict.mode,
    'gatehouse.verdict.decision': verdict.decision,
    'gatehouse.verdict.duration_ms': verdict.ms,
    'gatehouse.verdict.from_memory': verdict.recalled === true,
    'gatehouse.reason': content ? verdict.reason : null,
  });
}

export function violationAttributes(event: AuditEvent, content: boolean): Attributes {
  return given({
    'gatehouse.stage': event.stage,
    'gatehouse.plugin': event.plugin,
    'gatehouse.guardrail': event.guardrail,
    'gatehouse.violation.action': event.action,
    'gatehouse.violation.confidence': event.confidence,
    'gatehouse.reason': content ? event.reason : null,
  });
}

function given(values: Record<string, string | number | boolean | string[] | null | undefined>): Attributes {
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => ((value ?? '') === '' ? [] : [[key, value]])),
  ) as Attributes;
}
