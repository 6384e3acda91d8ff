import type {
  ActSummary,
  AgentGuardrails,
  AgentSummary,
  ArmRequest,
  ExchangeQuery,
  LiveEvent,
  PinPreview,
  PinRequest,
  PluginList,
  Status,
  WindowEvent,
  Verification,
} from './api.ts';
import { AskingClient } from './asking-client.ts';
import { Calls, queryString, route } from './calls.ts';
import { ErasingClient } from './erasing-client.ts';
import type { ExchangeDetail, ExchangeSummary, Side } from './exchange.ts';
import { FiguresClient } from './figures-client.ts';
import { InsightClient } from './insight-client.ts';
import type { FilterField, FilterValue } from './filter.ts';
import type { HttpsProxyAccess, NetworkSettings } from './network.ts';
import type { Exception, Pin, Policy, Settings } from './policy.ts';
import { ProveClient } from './prove-client.ts';
import { RehearsalClient } from './rehearsal-client.ts';
import type { CommandStatus, ConnectPreview, DemoStatus, KnownAgent, PluginVitals } from './setup.ts';
import type { SessionSummary, SubagentSummary } from './sessions.ts';
import type { Submission, SubmissionResult } from './submission.ts';
import type { Legacy } from './takeover.ts';
import { TelemetryClient } from './telemetry.ts';

/** The control API, for the window, the CLI and scripts. */
export class Client extends Calls {
  readonly erasing = new ErasingClient(this);
  readonly insight = new InsightClient(this);
  readonly prove = new ProveClient(this);
  readonly asking = new AskingClient(this);
  readonly figures = new FiguresClient(this);
  readonly telemetry = new TelemetryClient(this);
  readonly rehearsal = new RehearsalClient(this);

  status = (): Promise<Status> => this.json('GET', '/status');
  stop = (): Promise<void> => this.json('POST', '/stop');
  /** Desktop only. */
  showWindow = (): Promise<void> => this.json('POST', '/desktop/show');
  /** Desktop only: the native folder dialog. */
  chooseFolder = (): Promise<{ folder: string | null }> => this.json('POST', '/desktop/choose-folder');
  startRun = (agent: string, folder: string): Promise<{ run: string }> => this.json('POST', '/runs', { agent, folder });
  setRunNetwork = (run: string, settings: NetworkSettings): Promise<unknown> =>
    this.json('PUT', `/runs/${run}/network`, settings);
  openHttpsProxy = (run: string): Promise<HttpsProxyAccess> => this.json('POST', `/runs/${run}/https-proxy`);
  submit = (submission: Submission): Promise<SubmissionResult> => this.json('POST', '/submissions', submission);

  exchanges = (query: ExchangeQuery = {}): Promise<ExchangeSummary[]> =>
    this.json('GET', `/exchanges${queryString({ ...query })}`);
  exchange = (id: string): Promise<ExchangeDetail> => this.json('GET', route`/exchanges/${id}`);
  body = async (id: string, side: Side): Promise<ArrayBuffer> =>
    (await this.send('GET', route`/exchanges/${id}/${side}`)).arrayBuffer();
  sessions = (limit?: number): Promise<SessionSummary[]> => this.json('GET', `/sessions${queryString({ limit })}`);
  subagents = (session: string): Promise<SubagentSummary[]> => this.json('GET', route`/sessions/${session}/subagents`);
  filterValues = (field: FilterField): Promise<FilterValue[]> =>
    this.json('GET', `/filter-values${queryString({ field })}`);

  policy = (): Promise<Policy> => this.json('GET', '/policy');
  acts = (): Promise<ActSummary[]> => this.json('GET', '/policy/acts');
  resetPolicy = (): Promise<Status> => this.json('POST', '/policy/reset');
  setConfig = (key: string, value: unknown): Promise<Status> => this.json('PUT', route`/config/${key}`, { value });
  setProvider = (name: string, url: string): Promise<Status> => this.json('PUT', route`/providers/${name}`, { url });
  arm = (request: ArmRequest = {}): Promise<Status> => this.json('POST', '/arm', request);
  disarm = (request: ArmRequest = {}): Promise<Status> => this.json('POST', '/disarm', request);

  plugins = (): Promise<PluginList> => this.json('GET', '/plugins');
  previewPin = (source: string): Promise<PinPreview> => this.json('POST', '/plugins/preview', { source });
  pin = (request: PinRequest): Promise<Pin> => this.json('POST', '/plugins', request);
  unpin = (alias: string): Promise<Status> => this.json('DELETE', route`/plugins/${alias}`);

  agents = (): Promise<AgentSummary[]> => this.json('GET', '/agents');
  guardrails = (agent: string): Promise<AgentGuardrails> => this.json('GET', route`/agents/${agent}/guardrails`);
  setGuardrails = (agent: string, guardrails: string[]): Promise<AgentGuardrails> =>
    this.json('PATCH', route`/agents/${agent}/guardrails`, { guardrails });
  inheritGuardrails = (agent: string): Promise<AgentGuardrails> =>
    this.json('DELETE', route`/agents/${agent}/guardrails`);

  /** Makes exceptions for the items that stopped an exchange, or for the one named. */
  allow = (exchange: string, item?: string): Promise<Exception[]> =>
    this.json('POST', '/exceptions', { exchange, item });
  exceptions = (): Promise<Exception[]> => this.json('GET', '/exceptions');
  revoke = (exception: string): Promise<Status> => this.json('DELETE', route`/exceptions/${exception}`);

  unlockKey = (): Promise<Status> => this.json('POST', '/key/unlock');
  /** `null` removes the passphrase. */
  setPassphrase = (passphrase: string | null): Promise<Status> => this.json('PUT', '/key/passphrase', { passphrase });

  verify = (): Promise<Verification> => this.json('POST', '/verify');
  vitals = (): Promise<PluginVitals[]> => this.json('GET', '/plugins/vitals');
  setSettings = (alias: string, settings: Settings): Promise<Status> =>
    this.json('PUT', route`/plugins/${alias}/settings`, { settings });

  knownAgents = (): Promise<KnownAgent[]> => this.json('GET', '/setup/agents');
  previewConnect = (agent: string): Promise<ConnectPreview> => this.json('POST', route`/setup/agents/${agent}/preview`);
  connectAgent = (agent: string, digest: string): Promise<KnownAgent[]> =>
    this.json('PUT', route`/setup/agents/${agent}`, { digest });
  disconnectAgent = (agent: string): Promise<KnownAgent[]> => this.json('DELETE', route`/setup/agents/${agent}`);
  command = (): Promise<CommandStatus> => this.json('GET', '/setup/command');
  installCommand = (): Promise<CommandStatus> => this.json('POST', '/setup/command');
  demo = (): Promise<DemoStatus> => this.json('GET', '/setup/demo');
  startDemo = (): Promise<DemoStatus> => this.json('POST', '/setup/demo');
  endDemo = (): Promise<DemoStatus> => this.json('DELETE', '/setup/demo');
  /** Headless only. `null` means that it is still busy. */
  takeOver = (): Promise<Legacy | null> => this.json('POST', '/takeover');

  /** Delivers live events until the service closes the stream. Rejects when aborted or cut off. */
  follow = (onEvent: (event: LiveEvent) => void, signal?: AbortSignal, filter?: string): Promise<void> =>
    this.stream(`/events${queryString({ filter })}`, onEvent, signal);
  /** As `follow`, with replies as they stream. */
  watch = (onEvent: (event: WindowEvent) => void, signal?: AbortSignal, filter?: string): Promise<void> =>
    this.stream(`/events${queryString({ filter, window: 1 })}`, onEvent, signal);
}
