import type { Questions } from '../asking/questions.ts';
import type { Endpoints, LiveEvent, Status } from '../contract/api.ts';
import type { Eraser } from '../erasing/eraser.ts';
import type { LiveReplies } from '../exchange/live-replies.ts';
import type { Runs } from '../exchange/runs.ts';
import type { Traffic } from '../exchange/traffic.ts';
import type { Audit } from '../figures/audit.ts';
import type { Statistics } from '../figures/statistics.ts';
import type { Home } from '../home/paths.ts';
import type { PluginHost } from '../plugin-host/host.ts';
import type { PinStore } from '../plugin-host/pins.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { Secrets } from '../policy/secrets.ts';
import type { HttpsProxy } from '../proxy/https-proxy/https-proxy.ts';
import type { Recorder } from '../record/recorder.ts';
import type { Forecaster } from '../rehearsal/forecaster.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Leftovers } from './leftovers.ts';

/** What only the desktop app can do. */
export interface DesktopShell {
  showWindow(): void;
  chooseFolder(): Promise<string | null>;
  demoWindow: { show(endpoints: Endpoints, onClosed: () => void): void; close(): void };
}

/** The running service, as the control API and the operations see it. */
export interface Parts {
  home: Home;
  keeper: PolicyKeeper;
  recorder: Recorder;
  forecaster: Forecaster;
  eraser: Eraser;
  host: PluginHost;
  pins: PinStore;
  secrets: Secrets;
  leftovers: Leftovers;
  desktop: DesktopShell | undefined;
  runs: Runs;
  httpsProxy: HttpsProxy;
  traffic: Traffic;
  liveReplies: LiveReplies;
  questions: Questions;
  statistics: Statistics;
  audit: Audit;
  telemetry: Telemetry;
  status: () => Status;
  subscribe(listener: (event: LiveEvent) => void): () => void;
  /** Frees the proxy's port. What is under way goes on. */
  closePort(): void;
  /** Undone in reverse order when the service stops, before the record closes. */
  onStop(undo: () => unknown): void;
  stop(): Promise<void>;
}
