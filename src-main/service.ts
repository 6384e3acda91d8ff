import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Server } from 'node:http';
import { createControlServer } from './api/server.ts';
import { AllowedHistory } from './asking/allowed-history.ts';
import { Questions } from './asking/questions.ts';
import type { Endpoints, LiveEvent, Status } from './contract/api.ts';
import type { Legacy } from './contract/takeover.ts';
import { Eraser } from './erasing/eraser.ts';
import { TIMING, type Timing } from './exchange/context.ts';
import { isFeatureCall } from './exchange/feature-calls.ts';
import { LiveReplies } from './exchange/live-replies.ts';
import { Runs } from './exchange/runs.ts';
import { Traffic } from './exchange/traffic.ts';
import { startOversight } from './figures/oversight.ts';
import { publishEndpoints, withdrawEndpoints } from './home/discovery.ts';
import { keepHeapsSmall } from './home/heap.ts';
import { DEFAULT_PORT } from './home/install.ts';
import { lockHome } from './home/lock.ts';
import { capStderrFile, warn } from './home/log.ts';
import type { Home } from './home/paths.ts';
import { Leftovers } from './operations/leftovers.ts';
import type { DesktopShell, Parts } from './operations/parts.ts';
import { statusOf } from './operations/status.ts';
import { PluginHost } from './plugin-host/host.ts';
import { PinStore } from './plugin-host/pins.ts';
import { actFiles } from './policy/acts.ts';
import { Approval } from './policy/approval.ts';
import type { Approver } from './policy/approver.ts';
import { DEFAULT_POLICY } from './policy/defaults.ts';
import { PolicyKeeper } from './policy/keeper.ts';
import { Secrets } from './policy/secrets.ts';
import { HttpsProxy } from './proxy/https-proxy/https-proxy.ts';
import { providersIn } from './proxy/https-proxy/providers.ts';
import { listenOnLoopback } from './proxy/loopback.ts';
import { createProxyServer, type RequestHandler } from './proxy/server.ts';
import { Upstreams } from './proxy/upstream.ts';
import type { WaitingRoom } from './proxy/waiting-room.ts';
import { Recorder } from './record/recorder.ts';
import { Forecaster } from './rehearsal/forecaster.ts';
import { ActKey } from './signing/act-key.ts';
import type { KeyStore } from './signing/key-store.ts';

/** How long a stop waits for exchanges to finish, and then for those it cut off to be recorded. */
const DRAIN_MS = 1500;

export interface ServiceOptions {
  home: Home;
  /** 0 picks a free one. */
  port?: number | undefined;
  controlPort?: number | undefined;
  keyStore?: KeyStore;
  approver?: Approver;
  desktop?: DesktopShell;
  timing?: Timing;
  demo?: boolean;
  /** From the headless service that this one takes over from. */
  inherited?: Legacy & { room: WaitingRoom; token: string };
}

export interface Service extends Pick<Parts, 'status' | 'subscribe' | 'stop' | 'questions' | 'forecaster'> {
  endpoints: Endpoints;
  /** Settles after a stop, whoever asked for it. */
  stopped: Promise<void>;
}

type Undo = () => unknown;

/** Wires the parts together. It is all that the desktop app and `gatehouse serve` start. */
export async function startService(options: ServiceOptions): Promise<Service> {
  keepHeapsSmall();
  const undos: Undo[] = [];
  const stopped = Promise.withResolvers<void>();
  const stop = (): Promise<void> => {
    if (undos.length > 0) stopped.resolve(undoAll(undos.splice(0)));
    return stopped.promise;
  };
  undos.push(lockHome(options.home));
  try {
    return { ...(await assemble(options, (undo) => undos.push(undo), stop)), stop, stopped: stopped.promise };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function undoAll(undos: Undo[]): Promise<void> {
  for (const undo of undos.toReversed())
    await Promise.resolve()
      .then(undo)
      .catch((error: unknown) => warn(`While stopping: ${String(error)}`));
}

async function assemble(
  {
    home,
    port = DEFAULT_PORT,
    controlPort = 0,
    keyStore,
    approver,
    desktop,
    timing = TIMING,
    demo,
    inherited,
  }: ServiceOptions,
  onStop: (undo: Undo) => void,
  stop: Service['stop'],
): Promise<Omit<Service, 'stop' | 'stopped'>> {
  const events = new EventEmitter<{ event: [LiveEvent] }>().setMaxListeners(0);
  const endpoints: Endpoints = {
    proxy: '',
    control: '',
    token: inherited?.token ?? randomBytes(32).toString('base64url'),
  };
  const announceStatus = (): void => {
    // Nobody listens until every part that the status speaks of exists.
    if (events.listenerCount('event') > 0) events.emit('event', { type: 'status', status: status() });
  };

  onStop(() => withdrawEndpoints(home));
  onStop(capStderrFile(home.log));
  const recorder = new Recorder(home).on('health', () => {
    if (recorder.problem !== null) warn(recorder.problem);
    announceStatus();
  });
  onStop(() => recorder.close());
  const [witness, key] = await Promise.all([
    recorder.open(),
    ActKey.open(home.actKey, keyStore, actFiles(home.acts).length > 0),
  ]);
  const approval = new Approval(key, approver);
  const keeper: PolicyKeeper = new PolicyKeeper({
    folder: home.acts,
    key,
    approval,
    witness,
    recordAct: ({ seq, hash }): Promise<void> => recorder.write({ type: 'act', seq, hash }),
    forecastOf: (policy) => forecaster.of(policy),
  });
  onStop(() => keeper.close());
  const eraser = new Eraser({ home, recorder, keeper, approval });
  eraser.watch(announceStatus);
  onStop(() => eraser.stop());

  const pins = new PinStore(home.pins);
  const secrets = new Secrets(home.secrets);
  const host = new PluginHost({
    home,
    pins,
    revealSecrets: (settings) => secrets.reveal(settings),
    onHealthChange: announceStatus,
  });
  const followPolicy = (): void => {
    if (keeper.problem !== null) warn(keeper.problem);
    host.follow(keeper.policy.plugins);
    announceStatus();
  };
  keeper.on('change', followPolicy);
  followPolicy();

  const runs = new Runs(inherited?.runs);
  const liveReplies = new LiveReplies();
  const upstreams = new Upstreams();
  const questions = new Questions({ keeper, key, approval, onChange: announceStatus });
  const allowedHistory = new AllowedHistory(
    () => recorder.query('permits'),
    () => key.publicKey,
  );
  const ownPort = (): number => upstreams.ownPort;
  const oversight = startOversight({ home, recorder, keeper, secrets, host, eraser, onStop, ownPort });
  const traffic = new Traffic({
    keeper,
    host,
    judge: oversight.judge,
    recorder,
    upstreams,
    timing,
    runs,
    liveReplies,
    questions,
    allowedHistory,
    announce: (exchange): void => {
      events.emit('event', { type: 'exchange', exchange });
      oversight.note(exchange);
      eraser.clock.noteTraffic();
    },
  });
  const exchange: RequestHandler = (request, response) => traffic.handle(request, response);
  const httpsProxy = new HttpsProxy({
    file: home.localCa,
    // An agent that keeps its own base URL calls a built-in host even after that provider was pointed elsewhere.
    providers: () => providersIn(keeper.policy.providers, DEFAULT_POLICY.providers),
    networkOf: (run) => upstreams.networkFor(runs.networkOf(run)),
    isFeatureCall,
    exchange,
  });

  await httpsProxy.inherit(inherited?.grants ?? []);

  const shell = desktop ? 'desktop' : demo ? 'demo' : 'headless';
  const status = (): Status =>
    statusOf({ home, shell, endpoints, keeper, host, recorder, key, approval, traffic, questions, eraser });
  const subscribe: Service['subscribe'] = (listener) => {
    events.on('event', listener);
    return () => void events.off('event', listener);
  };

  const forecaster = new Forecaster({ home, keeper, recorder, secrets, eraser, subscribe });
  onStop(() => forecaster.stop());

  const closePort = (): void => void proxy.close();
  const parts: Parts = {
    home,
    keeper,
    recorder,
    eraser,
    forecaster,
    host,
    pins,
    secrets,
    leftovers: new Leftovers({ keeper, host, pins, secrets }),
    desktop,
    runs,
    httpsProxy,
    traffic,
    liveReplies,
    questions,
    ...oversight.parts,
    status,
    subscribe,
    closePort,
    onStop,
    stop,
  };
  const control = createControlServer(parts, endpoints.token);
  const proxy = createProxyServer(exchange, httpsProxy);
  onStop(async () => {
    proxy.close();
    questions.close();
    await traffic.drain(DRAIN_MS);
    hangUp(proxy);
    httpsProxy.close();
    hangUp(control);
    await host.stop();
    await traffic.drain(DRAIN_MS);
    upstreams.close();
  });
  endpoints.proxy =
    inherited?.room.admitTo(proxy) ?? (await listenOnLoopback(proxy, port, desktop ? 'GATEHOUSE_PORT' : '--port'));
  upstreams.ownPort = Number(new URL(endpoints.proxy).port);
  endpoints.control = await listenOnLoopback(control, controlPort, '--control-port');
  publishEndpoints(home, endpoints);
  return { endpoints, status, subscribe, questions, forecaster };
}

function hangUp(server: Server): void {
  server.close().closeAllConnections();
}
