import type { HeaderPairs } from '../contract/exchange.ts';

export const WITHHELD = '[withheld]';

// Gateways put keys under any name they like, so a value is kept only where its name is known to be harmless.
const HARMLESS_HEADER = new RegExp(
  `^(${[
    'accept(-encoding|-language)?|age|allow|cache-control|connection|date|etag|expect|host|keep-alive|server|te',
    'content-(encoding|language|length|type|security-policy)|transfer-encoding|upgrade|user-agent|vary|via',
    'strict-transport-security|server-timing|traceparent|alt-svc|sec-fetch-[a-z]+|sec-websocket-(version|extensions)',
    'retry-after(-ms)?|x-should-retry|(x-|anthropic-)?rate-?limit(-[a-z0-9_-]+)?|(x-(client-)?)?request-id',
    'cf-(ray|cache-status)|x-(content-type-options|robots-tag|envoy-upstream-service-time|app)',
    'anthropic-(version|beta|dangerous-direct-browser-access|organization-id)|openai-(beta|version|processing-ms)',
    'x-stainless-(arch|os|lang|runtime|runtime-version|package-version|retry-count|timeout|helper-method)',
    'x-claude-code-(session|agent|parent-agent)-id|(x-(opencode-)?)?session-id|thread-id|originator',
    'x-codex-([a-z0-9_]+-)*(primary|secondary)-(used-percent|window-minutes|reset-at|reset-after-seconds)',
    'x-openai-subagent|x-codex-parent-thread-id|x-goog-api-client',
  ].join('|')})$`,
  'i',
);
const HARMLESS_PARAMETER = /^(beta|alt|limit|page_?size|after_id|before_id|client_version|api-version)=[\w.-]*$/i;

export function withoutCredentials(headers: HeaderPairs): HeaderPairs {
  return headers.map(([name, value]) => [name, HARMLESS_HEADER.test(name) ? value : WITHHELD]);
}

export function targetWithoutCredentials(target: string): string {
  const queryStart = target.indexOf('?');
  // A request in absolute form can carry a user and password before its host.
  const path = (queryStart === -1 ? target : target.slice(0, queryStart)).replace(/\/\/[^/]*@/, `//${WITHHELD}@`);
  if (queryStart === -1) return path;
  const parameters = target
    .slice(queryStart + 1)
    .split('&')
    .map((pair) =>
      pair === '' || HARMLESS_PARAMETER.test(pair)
        ? pair
        : (/^[\w$.-]{1,24}=(?=[^=])/.exec(pair)?.[0] ?? '') + WITHHELD,
    );
  return `${path}?${parameters.join('&')}`;
}
