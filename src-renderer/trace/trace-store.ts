import { create } from 'zustand';
import { messageOf } from '../../src-main/contract/errors.ts';
import type { TraceProgress, TraceReport } from '../../src-main/contract/trace.ts';
import { client } from '../service/client.ts';

interface Trace {
  /** In memory only. It outlasts a look at an exchange, and not a reload. */
  text: string;
  progress: TraceProgress | null;
  report: TraceReport | null;
  problem: string | null;
}

const IDLE = { progress: null, report: null, problem: null };

export const useTrace = create<Trace>(() => ({ text: '', ...IDLE }));

let running: AbortController | undefined;

export function cancelTrace(): void {
  running?.abort();
  useTrace.setState(IDLE);
}

/** An answer never stands beside a text that it is not about. */
export function setText(text: string): void {
  cancelTrace();
  useTrace.setState({ text });
}

export function startTrace(): void {
  cancelTrace();
  const { signal } = (running = new AbortController());
  const show = (state: Partial<Trace>): void => {
    if (!signal.aborted) useTrace.setState({ ...IDLE, ...state });
  };
  show({ progress: { through: 'requests', done: 0, total: 1 } });
  client.prove.trace(useTrace.getState().text, { signal, onProgress: (progress) => show({ progress }) }).then(
    (report) => show({ report }),
    (error: unknown) => show({ problem: messageOf(error) }),
  );
}
