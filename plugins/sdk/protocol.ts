/** The plugin protocol: JSON-RPC 2.0, one message a line, on stdin and stdout. */

export const PROTOCOL_VERSION = 1;

export const STAGES = ['model.request', 'model.response', 'spawn.handoff', 'bridge.ingress'] as const;
export type Stage = (typeof STAGES)[number];

export const ITEM_KINDS = [
  'system',
  'user_message',
  'assistant_message',
  'tool_definition',
  'tool_call',
  'tool_result',
  'thinking',
  'server_tool_use',
  'image',
  'other',
  'prompt',
  'brief',
  'file',
] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

export const DECISIONS = ['allow', 'block', 'error'] as const;
export type Decision = (typeof DECISIONS)[number];

/** An item as a plugin sees it. Only the first four fields come with every lease. */
export interface LeasedItem {
  /** The item's position in its request or reply. */
  id: string;
  kind: ItemKind;
  /** `sha256:` and the hex digest of the text. */
  digest: string;
  /** Bytes of the text, as UTF-8. */
  size: number;
  text?: string;
  /** The tool, for calls, results and definitions. */
  name?: string;
  /** For files. */
  path?: string;
  /** The item is over `maxItemBytes`, so its text was left out. */
  omitted?: true;
}

export interface InitializeParams<Settings = Record<string, unknown>> {
  protocol: typeof PROTOCOL_VERSION;
  settings: Settings;
  /** A folder of the plugin's own that outlives restarts. */
  dataDir: string;
}

export interface JudgeParams {
  stage: Stage;
  agent: string;
  /** The ids of the guardrails that are switched on for this agent. */
  guardrails: string[];
  items: LeasedItem[];
  /** Never sent to a `perItem` plugin. */
  session?: string;
}

export interface Finding {
  /** The id of the item. */
  item: string;
  guardrail?: string;
  /** 0 to 100. */
  confidence?: number;
  reason?: string;
  /** Start and end of the match in the item's text, in code points. */
  span?: [number, number];
}

export interface JudgeResult {
  decision: Decision;
  reason?: string;
  findings?: Finding[];
}
