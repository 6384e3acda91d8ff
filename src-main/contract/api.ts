import type { ExchangeSummary, Stage } from './exchange.ts';
import type { Manifest } from './manifest.ts';
import type { Plan } from './plans.ts';
import type { FailMode, Pin, Settings } from './policy.ts';
import type { Forecast } from './rehearsal.ts';

/** Carries the passphrase, percent-encoded, on a request that needs it. */
export const PASSPHRASE_HEADER = 'x-gatehouse-passphrase';
/** Carries an `ErrorCode`; the body of an error is `{"error": message}`. */
export const ERROR_CODE_HEADER = 'x-gatehouse-error';

export interface Endpoints {
  proxy: string;
  control: string;
  token: string;
}

/** The token goes in the fragment, which a browser never sends or logs. */
export function windowUrl({ control, token }: Pick<Endpoints, 'control' | 'token'>): string {
  return `${control}/#token=${token}`;
}

export interface KeyStatus {
  keptIn: 'keychain' | 'file';
  passphrase: boolean;
  /** `locked` waits for the passphrase. */
  state: 'ready' | 'locked' | 'unavailable';
  /** Why the key is unavailable. */
  problem: string | null;
}

/** What approves a change that could loosen enforcement. */
export type ApprovalKind = 'dialog' | 'passphrase' | 'token';

export interface Status {
  version: string;
  pid: number;
  home: string;
  shell: 'desktop' | 'headless' | 'demo';
  proxy: string;
  control: string;
  /** Some plugin is armed at some stage. */
  enforcing: boolean;
  /** `problem` says why a plugin is not running. */
  plugins: { alias: string; stages: Stage[]; armed: Stage[]; problem: string | null }[];
  failMode: FailMode;
  plan: Plan;
  askMe: boolean;
  /** The exchanges whose questions are open, oldest first. */
  waiting: string[];
  /** The number of the act in force; 0 before the first. */
  act: number;
  /** Why the acts fail to verify. While set, model traffic is refused. */
  actsProblem: string | null;
  /** Why the record cannot be written. Traffic goes on. */
  recordProblem: string | null;
  key: KeyStatus;
  approval: ApprovalKind;
  inFlight: number;
  /** Rises when something is erased. Whoever shows the record then drops what it holds. */
  erasures: number;
}

export interface ActSummary {
  seq: number;
  at: string;
  hash: string;
  summary: string;
  /** On an act that arms. */
  rehearsal?: Forecast | undefined;
}

export interface PluginHealth {
  state: 'starting' | 'running' | 'failed';
  problem: string | null;
  restarts: number;
  /** The end of what it wrote to stderr. Untrusted text. */
  stderr: string;
}

export interface PinnedPlugin extends Pin {
  health: PluginHealth;
  /** The source folder no longer matches the pin. */
  sourceChanged: boolean;
}

export interface PluginList {
  pinned: PinnedPlugin[];
  bundled: Manifest[];
}

export interface PinPreview {
  /** An absolute folder, or a bundled plugin's name. */
  source: string;
  digest: string;
  manifest: Manifest;
  files: number;
  bytes: number;
  /** What the plugin will see and could do, as sentences. */
  disclosures: string[];
  /** What may not go as the user expects, as sentences. */
  warnings: string[];
}

export interface PinRequest {
  source: string;
  /** From the preview. Pinning fails if the folder has changed since. */
  digest?: string | undefined;
  alias?: string | undefined;
  /** Left out, a re-pin keeps the settings it had. */
  settings?: Settings | undefined;
}

/** With no `plugin`, every plugin; with no `stages`, every stage that each lists. */
export interface ArmRequest {
  plugin?: string | undefined;
  stages?: Stage[] | undefined;
}

export interface AgentGuardrails {
  enabledGuardrails: string[];
  availableGuardrails: string[];
  lockedGuardrails: string[];
  guardrailDescriptions: Record<string, string>;
}

export interface AgentSummary {
  id: string;
  lastSeen: string | null;
  /** It has a set of its own, and does not inherit `defaultGuardrails`. */
  ownGuardrails: boolean;
}

export interface ExchangeQuery {
  filter?: string | undefined;
  /** Pages backwards from this `seq`, newest first. The default, from the newest. */
  before?: number | undefined;
  /** Pages forwards from this `seq`, oldest first. */
  after?: number | undefined;
  /** At most 1,000; 200 by default. */
  limit?: number | undefined;
}

export interface Verification {
  ok: boolean;
  acts: number;
  pins: number;
  entries: number;
  problems: string[];
  /** Times at which the record could not be written. They are no sign of tampering. */
  gaps: string[];
}

export type LiveEvent =
  /** An exchange arrived or changed. */
  | { type: 'exchange'; exchange: ExchangeSummary }
  /** Sent first, and whenever the policy, the key, the open questions, a plugin's health or the record's changes. */
  | { type: 'status'; status: Status };

export type WindowEvent =
  | LiveEvent
  /** The text so far of a reply that is still arriving, whatever the filter. At most ten a second for each reply. */
  | { type: 'reply'; exchange: string; text: string }
  /** Some exchange arrived or changed, whatever the filter. At most four a second. */
  | { type: 'traffic' };
