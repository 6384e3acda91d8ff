/** What the window's set-up and control pages read. */

import type { PluginHealth } from './api.ts';

export interface CallTiming {
  /** How many of the most recent calls these figures cover. */
  calls: number;
  medianMs: number;
  worstMs: number;
}

export interface PluginVitals extends PluginHealth {
  alias: string;
  /** `null` before its first call. */
  timing: CallTiming | null;
}

/** Whether a terminal can find `gatehouse`. */
export interface CommandStatus {
  /** `taken` means that another program has the name. */
  state: 'missing' | 'installed' | 'taken';
  /** Where the command is, or would be put. */
  path: string;
  /** Its folder, if that is not on the PATH. */
  folderToAdd: string | null;
}

export interface DemoStatus {
  /** The demo's own page, or `null` if none is running. */
  url: string | null;
}

/** An agent that Gatehouse knows how to connect. */
export interface KnownAgent {
  name: string;
  title: string;
  /** Its command or its settings folder is on this machine. */
  found: boolean;
  connected: boolean;
  /** Why a connected agent would not go through Gatehouse all the same. */
  problems: string[];
}

/** A key and its values, not a line of the file: a neighbouring line may hold the user's key. */
export interface ShownEdit {
  file: string;
  key: string;
  before: string | null;
  after: string;
}

export interface ConnectPreview {
  title: string;
  edits: ShownEdit[];
  /** Upstreams that the agent has of its own, which become providers. */
  newProviders: [name: string, url: string][];
  /** What the connection does not cover. */
  caveat: string | null;
  /** Of all the above. Connecting fails if it would no longer do just that. */
  digest: string;
}
