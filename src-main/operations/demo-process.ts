import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Endpoints } from '../contract/api.ts';
import { GatehouseError } from '../contract/errors.ts';
import { INSTALL } from '../home/install.ts';

/** The window's demo is `gatehouse demo` in a child process, which shares nothing with this service and ends with it. */
export class DemoProcess {
  #running: { child: ChildProcess; ready: Promise<Endpoints>; ended: Promise<unknown> } | undefined;

  get ready(): Promise<Endpoints> | undefined {
    return this.#running?.ready;
  }

  /** `onEnd` is for a demo that this call starts. One that is running already is given as it is. */
  start(onEnd: () => void): Promise<Endpoints> {
    if (this.#running) return this.#running.ready;
    const child = fork(INSTALL.cli, ['demo', '--stay', '--json'], {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    const ended = once(child, 'exit')
      .catch(() => {})
      .then(() => {
        this.#running = undefined;
        onEnd();
      });
    const ready = Promise.race([
      once(child, 'message').then(([endpoints]) => endpoints as Endpoints),
      ended.then(() => {
        throw new GatehouseError('unavailable', 'The demo did not start. Run `gatehouse demo` to see why.');
      }),
    ]);
    // The demo cleans up when this channel closes, so it need not keep us alive.
    child.channel?.unref();
    child.unref();
    this.#running = { child, ready, ended };
    return ready;
  }

  async stop(): Promise<void> {
    if (this.#running?.child.connected) this.#running.child.disconnect();
    await this.#running?.ended;
  }
}
