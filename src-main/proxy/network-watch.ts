import type { Socket } from 'node:net';
import os from 'node:os';

const LOOK_EVERY_MS = 1000;
const JUMP_MS = 2000;

/**
 * Notices what kills connections without a word: sleep, and a change of network or VPN.
 * It looks only while connections are open, so an idle service does not wake.
 */
export class NetworkWatch {
  readonly #sockets = new Set<Socket>();
  readonly #onChange: () => void;
  #timer: NodeJS.Timeout | undefined;
  #lookedAt = 0;
  #addresses = '';

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  add(socket: Socket): void {
    if (this.#sockets.size === 0) {
      this.#lookedAt = Date.now();
      this.#addresses = ownAddresses();
      this.#timer = setInterval(() => this.#look(), LOOK_EVERY_MS).unref();
    }
    this.#sockets.add(socket);
    socket.once('close', () => {
      this.#sockets.delete(socket);
      if (this.#sockets.size === 0) clearInterval(this.#timer);
    });
  }

  /** Cheap enough for every request, which after a sleep may well come before the timer. */
  checkClock(): void {
    if (this.#sockets.size > 0 && this.#clockJumped()) this.#look();
  }

  destroyAll(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  #clockJumped(): boolean {
    return Math.abs(Date.now() - this.#lookedAt) > LOOK_EVERY_MS + JUMP_MS;
  }

  #look(): void {
    const addresses = ownAddresses();
    if (this.#clockJumped() || addresses !== this.#addresses) this.#onChange();
    this.#lookedAt = Date.now();
    this.#addresses = addresses;
  }
}

function ownAddresses(): string {
  try {
    return JSON.stringify(os.networkInterfaces());
  } catch {
    // Some sandboxes forbid the question. The clock and TCP's probes remain.
    return '';
  }
}
