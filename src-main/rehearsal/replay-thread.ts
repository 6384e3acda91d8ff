import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { constants, getPriority, setPriority } from 'node:os';
import { workerData } from 'node:worker_threads';
import { ReplaySource } from '../record/replay-source.ts';
import { notifyParent, serveThread } from '../record/thread.ts';
import { Panel } from './panel.ts';
import { PermittedPanel } from './permitted-panel.ts';
import type { Orders } from './replay.ts';
import { Replayer } from './replayer.ts';

/** Between normal and the plugins', because this thread shares some of the process's locks with the proxy. */
const OWN_PRIORITY = 5;

function giveWay(pid: number, priority: number = constants.priority.PRIORITY_BELOW_NORMAL): void {
  try {
    setPriority(pid, Math.max(getPriority(pid), priority));
  } catch {
    // It has already ended, which its runner reports.
  }
}

// Linux keeps a priority for each thread. Elsewhere this would slow the proxy too.
if (process.platform === 'linux') giveWay(0, OWN_PRIORITY);
// A channel is its thread's own, so these are the rehearsal's plugins and no others.
subscribe('child_process', (message) => {
  const child = (message as { process: ChildProcess }).process;
  child.once('spawn', () => child.pid !== undefined && giveWay(child.pid));
});

const { home, sides } = workerData as Orders;
const source = new ReplaySource(home.record);
const panels = sides.map(
  ({ contender, scratch }) => new (contender.policy.askMe ? PermittedPanel : Panel)(contender, home, scratch),
);
serveThread(new Replayer(source, panels, notifyParent));
