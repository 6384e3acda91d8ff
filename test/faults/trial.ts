// A real service between scripted agents and a mock provider, with notes of all that each end saw. See oracle.ts.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { onTestFailed } from 'vitest';
import { startGatehouse, type GatehouseOptions } from '../support/gatehouse.ts';
import type { MockExchange } from '../support/mock-provider.ts';
import { writeProbe } from '../support/probe.ts';
import { Agent, type Faults, type Plan } from './calls.ts';
import { callAs, replyTo, type Got } from './parties.ts';
import { LONG, SEED } from './seed.ts';

export interface Call extends Plan {
  wire: Buffer;
  /** Each time that the provider got it. */
  arrivals: MockExchange[];
  got?: Got;
  /** Unknown if that changed while the call was under way. */
  armed?: boolean | undefined;
  /** The service was killed while the call was under way. */
  killed?: boolean;
}

/** Under these, text streams live and only calls are held. */
const READS = { 'model.request': ['user_message', 'assistant_message'], 'model.response': ['tool_call'] };

export function writeUnruly(manifest: object = {}): string {
  const guardrails = [{ id: 'menu', title: 'Menu', default: true, reads: READS }];
  const folder = writeProbe({ perItem: true, timeoutMs: 20_000, guardrails, ...manifest });
  copyFileSync(join(import.meta.dirname, 'unruly-plugin.mjs'), join(folder, 'main.mjs'));
  return folder;
}

export const callNumberIn = (path: string) => Number(/\/call(\d+)\//.exec(path)?.[1]);

export interface TrialOptions extends Pick<GatehouseOptions, 'launcher'> {
  armed: boolean;
  manifest?: object;
}

export async function startTrial({ armed, manifest, launcher }: TrialOptions) {
  onTestFailed(() => console.error(`To repeat: ${LONG ? 'FAULTS=long ' : ''}FAULTS_SEED=${SEED}`));
  const calls: Call[] = [];
  const agents: Agent[] = [];
  const gatehouse = await startGatehouse({
    launcher,
    script(exchange) {
      const call = calls[callNumberIn(exchange.path)];
      call?.arrivals.push(exchange);
      return call ? replyTo(call, exchange) : { text: 'done' };
    },
  });
  await gatehouse.client.pin({ source: writeUnruly(manifest) });
  let mode: { armed?: boolean } = { armed: false };
  let kills = 0;

  const trial = {
    gatehouse,
    calls,
    /** Calls that the user let through when asked, by exchange. */
    permitted: new Set<string>(),
    /** What the last act that was acknowledged says. Unknown while one is under way. */
    armed: () => mode.armed,
    agent: (number: number) => (agents[number] ??= new Agent(number)),

    async setArmed(wanted: boolean) {
      mode = {};
      await (wanted ? gatehouse.client.arm() : gatehouse.client.disarm());
      mode = { armed: wanted };
    },

    async call(agent: number, faults?: Faults): Promise<Call> {
      const plan = trial.agent(agent).next(faults);
      const call: Call = { ...plan, wire: plan.gzip ? gzipSync(plan.body) : plan.body, arrivals: [] };
      const url = `${gatehouse.proxy}/${plan.agent}/anthropic/call${calls.push(call) - 1}${plan.path}`;
      const before = { mode, kills };
      call.got = await callAs(plan, url, call.wire);
      return Object.assign(call, {
        armed: before.mode === mode ? mode.armed : undefined,
        killed: before.kills < kills,
      });
    },

    /** Has `count` agents each make `turns` calls, or go on for as long as `turns` says. */
    async traffic(count: number, turns: number | (() => boolean), faultsOf?: (agent: Agent) => Faults) {
      const goesOn = typeof turns === 'number' ? (turn: number) => turn < turns : turns;
      const work = async (_: unknown, agent: number) => {
        for (let turn = 0; goesOn(turn); turn++) await trial.call(agent, faultsOf?.(trial.agent(agent)));
      };
      await Promise.all(Array.from({ length: count }, work));
    },

    kill() {
      kills++;
      return gatehouse.kill('SIGKILL');
    },
  };
  if (armed) await trial.setArmed(true);
  return trial;
}

export type Trial = Awaited<ReturnType<typeof startTrial>>;
