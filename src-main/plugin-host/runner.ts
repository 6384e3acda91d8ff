import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import {
  PROTOCOL_VERSION,
  type InitializeParams,
  type JudgeParams,
  type JudgeResult,
} from '../../plugins/sdk/protocol.ts';
import type { PluginHealth } from '../contract/api.ts';
import { messageOf } from '../contract/errors.ts';
import type { Pin, Settings } from '../contract/policy.ts';
import type { Home } from '../home/paths.ts';
import { initializeResultSchema, judgeResultSchema } from './answers.ts';
import { CallTimes } from './call-times.ts';
import { Connection } from './connection.ts';
import type { PinStore } from './pins.ts';

const START_TIMEOUT_MS = 30_000;
/** How long a call waits for a plugin that is starting. */
const READY_PATIENCE_MS = 5000;
const FIRST_BACKOFF_MS = 50;
/** A plugin that starts, and then fails on some item, must be back soon for everyone else. */
const MAX_BACKOFF_MS = { running: 2000, starting: 30_000 };
const STDERR_KEPT = 16 * 1024;

export interface RunnerServices {
  home: Home;
  pins: PinStore;
  revealSecrets: (settings: Settings) => Settings;
  onHealthChange(): void;
}

/** Keeps one pinned plugin running, each time from a fresh, verified copy. */
export class Runner {
  readonly health: PluginHealth = { state: 'starting', problem: null, restarts: 0, stderr: '' };
  readonly times = new CallTimes();
  readonly #pin: Pin;
  readonly #services: RunnerServices;
  readonly #connections = new Set<Connection>();
  #current: Connection | undefined;
  /** The outcome of the start under way, or else of the next one. */
  #nextStart = Promise.withResolvers<Connection | undefined>();
  #failures = 0;
  #restart: { timer: NodeJS.Timeout; at: number } | undefined;
  #stopped = false;

  constructor(pin: Pin, services: RunnerServices) {
    this.#pin = pin;
    this.#services = services;
    void this.#start();
  }

  /** Never rejects: a failure of the plugin is an `error` result. */
  async judge(params: JudgeParams): Promise<JudgeResult> {
    let began: number | undefined;
    try {
      const connection = this.#current ?? (await this.ready());
      if (!connection) throw new Error(this.health.problem ?? 'it has not finished starting');
      began = performance.now();
      const result = await connection.call('judge', params, judgeResultSchema, this.#pin.manifest.timeoutMs);
      this.#failures = 0;
      return result;
    } catch (error) {
      return {
        decision: 'error',
        reason: this.#stopped ? 'The plugin was stopped before it answered' : `The plugin failed: ${messageOf(error)}`,
      };
    } finally {
      if (began !== undefined) this.times.note(performance.now() - began);
    }
  }

  /** Waits briefly for a running process. */
  async ready(): Promise<Connection | undefined> {
    if (this.#current || this.#stopped) return this.#current;
    if (this.#restart && this.#restart.at > Date.now() + READY_PATIENCE_MS) return undefined;
    const waited = Promise.withResolvers<undefined>();
    const timer = setTimeout(() => waited.resolve(undefined), READY_PATIENCE_MS);
    return Promise.race([this.#nextStart.promise, waited.promise]).finally(() => clearTimeout(timer));
  }

  /** Skips what is left of a backoff. */
  retryNow(): void {
    if (this.#restart) void this.#start();
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#current = undefined;
    clearTimeout(this.#restart?.timer);
    this.#nextStart.resolve(undefined);
    await Promise.all([...this.#connections].map((connection) => connection.close()));
  }

  async #start(): Promise<void> {
    if (this.#restart) this.health.restarts++;
    clearTimeout(this.#restart?.timer);
    this.#restart = undefined;
    const outcome = this.#nextStart;
    try {
      this.#current = await this.#launch();
      this.#setHealth('running', null);
    } catch (error) {
      this.#failed('starting', messageOf(error));
    }
    this.#nextStart = Promise.withResolvers();
    outcome.resolve(this.#current);
  }

  async #launch(): Promise<Connection> {
    const { home, revealSecrets } = this.#services;
    const { alias, manifest, settings } = this.#pin;
    const params: InitializeParams = {
      protocol: PROTOCOL_VERSION,
      settings: revealSecrets(settings),
      dataDir: join(home.pluginData, alias),
    };
    await mkdir(params.dataDir, { recursive: true, mode: 0o700 });
    const folder = await this.#freshCopy();

    let failure: string | undefined;
    let connection: Connection;
    try {
      connection = new Connection(manifest.run, folder, {
        onStderr: (text): void => void (this.health.stderr = (this.health.stderr + text).slice(-STDERR_KEPT)),
        onFailure: (cause): void => {
          failure = cause;
          if (connection === this.#current) this.#failed('running', cause);
        },
      });
    } catch (error) {
      await remove(folder);
      throw error;
    }
    this.#connections.add(connection);
    void connection.ended.then(() => remove(folder)).then(() => this.#connections.delete(connection));
    try {
      await connection.call('initialize', params, initializeResultSchema, START_TIMEOUT_MS);
      if (failure !== undefined) throw new Error(failure);
      return connection;
    } catch (error) {
      void connection.close();
      throw error;
    }
  }

  async #freshCopy(): Promise<string> {
    const { home, pins } = this.#services;
    await mkdir(home.running, { recursive: true, mode: 0o700 });
    const folder = await mkdtemp(join(home.running, `${this.#pin.alias}-`));
    const problem =
      (await pins.problemWith(this.#pin.digest, folder)) ?? (this.#stopped ? 'it was stopped' : undefined);
    if (problem === undefined) return folder;
    await remove(folder);
    throw new Error(problem);
  }

  #failed(when: keyof typeof MAX_BACKOFF_MS, cause: string): void {
    this.#current = undefined;
    if (this.#stopped) return;
    const delay = Math.min(FIRST_BACKOFF_MS * 2 ** this.#failures++, MAX_BACKOFF_MS[when]);
    this.#restart = { timer: setTimeout(() => void this.#start(), delay), at: Date.now() + delay };
    this.#setHealth('failed', cause);
  }

  #setHealth(state: PluginHealth['state'], problem: string | null): void {
    Object.assign(this.health, { state, problem });
    this.#services.onHealthChange();
  }
}

/** What cannot be removed now is removed at the next start. */
function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true }).catch(() => {});
}
