import { randomBytes } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Server } from 'node:http';
import { compileEarly } from '../plugins/sdk/engine.ts';
import { createControlServer } from './api/server.ts';
import type { Endpoints, LiveEvent, Status } from './contract/api.ts';
import type { Legacy } from './contract/takeover.ts';
import { TIMING, type Timing } from './exchange/context.ts';
import { publishEndpoints, withdrawEndpoints } from './home/discovery.ts';
import { keepHeapsSmall } from './home/heap.ts';
import { DEFAULT_PORT } from './home/install.ts';
import { lockHome } from './home/lock.ts';
import { capStderrFile, warn } from './home/log.ts';
import type { Home } from './home/paths.ts';
import type { DesktopShell, Parts } from './operations/parts.ts';
import { statusOf } from './operations/status.ts';
import type { Approver } from './policy/approver.ts';
import { listenOnLoopback } from './proxy/loopback.ts';
import { createProxyServer } from './proxy/server.ts';
import type { WaitingRoom } from './proxy/waiting-room.ts';
import { Forecaster } from './rehearsal/forecaster.ts';
import type { KeyStore } from './signing/key-store.ts';
import { openBooks, type Books } from './wiring/books.ts';
import { buildGate, type Gate } from './wiring/gate.ts';
import { startPlugins } from './wiring/plugins.ts';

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
  compileEarly();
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
    await Promise.try(undo).catch((error: unknown) => warn(`While stopping: ${String(error)}`));
}

async function assemble(
  options: ServiceOptions,
  onStop: Parts['onStop'],
  stop: Service['stop'],
): Promise<Omit<Service, 'stop' | 'stopped'>> {
  const { home, keyStore, approver, desktop, timing = TIMING, demo, inherited } = options;
  const token = inherited?.token ?? randomBytes(32).toString('base64url');
  const endpoints: Endpoints = { proxy: '', control: '', token };
  const events = new EventEmitter<{ event: [LiveEvent] }>().setMaxListeners(0);
  const subscribe: Service['subscribe'] = (listener) => {
    events.on('event', listener);
    return () => void events.off('event', listener);
  };
  const announceStatus = (): void => {
    // Nobody listens until every part that the status speaks of exists.
    if (events.listenerCount('event') > 0) events.emit('event', { type: 'status', status: status() });
  };
  onStop(() => withdrawEndpoints(home));
  onStop(capStderrFile(home.log));

  const base = { home, onStop, announceStatus };
  const books: Books = await openBooks(base, { keyStore, approver, forecastOf: (policy) => forecaster.of(policy) });
  const plugins = startPlugins(base, books);
  const gate = await buildGate(base, books, plugins, {
    timing,
    inherited,
    onExchange: (exchange) => events.emit('event', { type: 'exchange', exchange }),
  });
  const wired = { home, ...books, ...plugins, ...gate, subscribe };
  const shell = desktop ? 'desktop' : demo ? 'demo' : 'headless';
  const status = (): Status => statusOf({ ...wired, shell, endpoints });
  const forecaster = new Forecaster(wired);
  onStop(() => forecaster.stop());

  await openPorts({ ...wired, forecaster, desktop, status, onStop, stop }, options, endpoints);
  publishEndpoints(home, endpoints);
  return { endpoints, status, subscribe, questions: gate.questions, forecaster };
}

/** Fills in each address as soon as it is known. */
async function openPorts(
  parts: Omit<Parts, 'closePort'> & Gate,
  { port = DEFAULT_PORT, controlPort = 0, desktop, inherited }: ServiceOptions,
  endpoints: Endpoints,
): Promise<void> {
  const { traffic, httpsProxy, questions, host, upstreams } = parts;
  const proxy = createProxyServer((request, response) => traffic.handle(request, response), httpsProxy);
  const control = createControlServer({ ...parts, closePort: () => void proxy.close() }, endpoints.token);
  parts.onStop(async () => {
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
    inherited?.room.admitTo(proxy) ??
    (await listenOnLoopback(proxy, port, desktop ? 'GATEHOUSE_PORT' : 'GATEHOUSE_PORT, or with --port'));
  upstreams.ownPort = Number(new URL(endpoints.proxy).port);
  endpoints.control = await listenOnLoopback(control, controlPort, '--control-port');
}

function hangUp(server: Server): void {
  server.close().closeAllConnections();
}
