import manifest from './plugin.json' with { type: 'json' };

export type RouteName = 'checks' | 'guardrail-checks' | 'chat' | 'legacy-chat';

export interface Settings {
  url: string;
  route: RouteName;
  model?: string;
  configId?: string;
  apiKey?: string;
  maxChars: number;
  concurrency: number;
  timeoutMs: number;
}

const { route, maxChars, concurrency, timeoutMs } = manifest.settings.properties;

/** There is none for `url`: leased text goes only where the user said. */
export const DEFAULTS = {
  route: route.default as RouteName,
  maxChars: maxChars.default,
  concurrency: concurrency.default,
  timeoutMs: timeoutMs.default,
};
