import type { ApprovalKind, KeyStatus, Status } from '../contract/api.ts';
import { table } from './output.ts';

const APPROVALS: Record<ApprovalKind, string> = {
  dialog: 'a native dialog',
  passphrase: 'the passphrase',
  token: 'only the API token, which an agent can read. Set a passphrase with `gatehouse key passphrase`',
};

export function describeStatus(status: Status): string {
  const rows = [
    ['Mode', describeMode(status)],
    ...describePlugins(status).map((line) => ['Plugin', line]),
    ...(status.askMe ? [['Ask me', describeAsking(status)]] : []),
    ['Proxy', `${status.proxy}/<agent>/<provider>`],
    ['Control', status.control],
    ['Home', status.home],
    ['Policy', `${status.act === 0 ? 'the default; no act yet' : `act ${status.act}`}, failMode ${status.failMode}`],
    ...(status.plan === 'unlimited' ? [] : [['Plan', status.plan]]),
    ['Act key', describeKey(status.key)],
    ['Loosening', `needs ${APPROVALS[status.approval]}`],
  ];
  const problems = [status.actsProblem, status.recordProblem, status.key.problem].filter((each) => each !== null);
  return [
    `Gatehouse ${status.version}, ${status.shell}, process ${status.pid}`,
    table(rows),
    ...problems.map((each) => `\n${each}`),
  ].join('\n');
}

function describeMode({ actsProblem, enforcing, plugins }: Status): string {
  if (actsProblem !== null) return 'refusing all model traffic';
  if (enforcing) return 'enforcing';
  return plugins.length > 0 ? 'observing: nothing is stopped' : 'recording: no plugin is pinned';
}

function describeAsking({ waiting }: Status): string {
  return waiting.length === 0 ? 'on' : `on; ${waiting.length} waiting for you. See \`gatehouse questions\``;
}

export function describePlugins({ plugins }: Status): string[] {
  return plugins.map(({ alias, stages, armed, problem }) => {
    const modes = [...new Set([...stages, ...armed])].map((stage) => {
      const mode = `${armed.includes(stage) ? 'enforces' : 'observes'} ${stage}`;
      return stages.includes(stage) ? mode : `${mode} (which it does not list)`;
    });
    return `${alias} ${modes.join(', ')}${problem === null ? '' : `. It has failed: ${problem}`}`;
  });
}

export function describeKey({ keptIn, passphrase, state }: KeyStatus): string {
  const place = keptIn === 'keychain' ? 'in the OS keychain' : 'in a file of mode 0600';
  const condition = { ready: '', locked: '; locked', unavailable: '; cannot sign' }[state];
  return `${place}, ${passphrase ? 'encrypted with a passphrase' : 'with no passphrase'}${condition}`;
}
