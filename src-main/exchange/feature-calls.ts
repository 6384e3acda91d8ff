/**
 * On a host that `run --https-proxy` opens, agents also sign in, report usage and sync. Those bodies hold tokens
 * and keys, so such calls pass unread. They are known by a list: whatever is not on it is judged and recorded.
 */

import { dialectFor } from '../dialects/registry.ts';
import { unknownDialect } from '../dialects/unknown.ts';
import { closestProvider, pathUnder, type Provider } from '../proxy/https-proxy/providers.ts';

const SIGNS_IN =
  /\/(oauth2?|oidc|auth|sso|login|logout|token|credentials|keys?|(create_|admin_)?api[_-]?keys?|service_accounts)(\/|$)/;

/** By the provider whose host serves them. */
const FEATURES = new Map([
  // Account, flags and telemetry, then Remote Control and connectors. `/api/v1` is a gateway's model API.
  [
    'anthropic',
    /^\/(api(?!\/v\d)|mcp-registry|v\d\/(code|sessions|session_ingress|environments|mcp_servers|organizations))(\/|$)/,
  ],
  // Account, usage and plugins lie beside its base path, and telemetry under it.
  ['chatgpt', /^\/(backend-api\/(wham|accounts|me|plugins|ps|connectors|aip)|analytics-events)(\/|$)/],
]);

/** No list wins over these. */
const CALLS_A_MODEL =
  /[/:](messages|responses|chat|complet\w*|(stream|batch)?(generate|embed)\w*|realtime|conversation|converse|invoke|predict\w*|infer\w*|count_?tokens)\b/i;

/** LiteLLM makes keys here, and the word would otherwise pass for a model call. */
const GENERATES_A_KEY = /^\/key(\/service-account)?\/generate$/;

/** A server may read such a path as another than it seems. */
const AMBIGUOUS = /[%;\\#]|\/\/|\/\./;

/** `providers` are those on the host. */
export function isFeatureCall(path: string, providers: readonly Provider[]): boolean {
  // What a gateway's own prefix spells says nothing about the call.
  const closest = closestProvider(providers, path);
  const rest = (closest && pathUnder(closest, path)) ?? path;
  if (GENERATES_A_KEY.test(rest)) return true;
  if (AMBIGUOUS.test(path) || CALLS_A_MODEL.test(rest) || dialectFor('POST', path) !== unknownDialect) return false;
  return SIGNS_IN.test(rest) || providers.some(({ name }) => FEATURES.get(name)?.test(rest));
}
