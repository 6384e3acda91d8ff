import type { Endpoints, Status } from '../contract/api.ts';
import { VERSION } from '../home/install.ts';
import type { Approval } from '../policy/approval.ts';
import { isEnforcing } from '../policy/loosens.ts';
import type { ActKey } from '../signing/act-key.ts';
import type { Parts } from './parts.ts';

interface Sources extends Pick<Parts, 'home' | 'keeper' | 'host' | 'recorder' | 'traffic' | 'questions' | 'eraser'> {
  shell: Status['shell'];
  endpoints: Endpoints;
  key: ActKey;
  approval: Approval;
}

export function statusOf({
  home,
  shell,
  endpoints,
  keeper,
  host,
  recorder,
  key,
  approval,
  traffic,
  questions,
  eraser,
}: Sources): Status {
  return {
    version: VERSION,
    pid: process.pid,
    home: home.root,
    shell,
    proxy: endpoints.proxy,
    control: endpoints.control,
    enforcing: isEnforcing(keeper.policy),
    plugins: keeper.policy.plugins.map((pin) => ({
      alias: pin.alias,
      stages: pin.manifest.stages,
      armed: pin.armed,
      problem: host.runnerOf(pin).health.problem,
    })),
    failMode: keeper.policy.failMode,
    plan: keeper.policy.plan,
    askMe: keeper.policy.askMe,
    waiting: questions.list().map(({ id }) => id),
    act: keeper.acts.length,
    actsProblem: keeper.problem,
    recordProblem: recorder.problem,
    key: key.status,
    approval: approval.kind,
    inFlight: traffic.inFlight,
    erasures: eraser.erasures,
  };
}
