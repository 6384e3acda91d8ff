import type { Server as HttpServer } from 'node:http';
import { createServer, type Socket } from 'node:net';
import { listenOnLoopback } from './loopback.ts';

/** Holds the proxy's port while its service is starting, so that agents wait a moment and are not refused. */
export class WaitingRoom {
  readonly #waiting: Socket[] = [];
  readonly #listener = createServer({ pauseOnConnect: true, allowHalfOpen: true, noDelay: true }, (socket) =>
    this.#waiting.push(socket.on('error', () => {})),
  );
  #url = '';

  async open(port: number): Promise<void> {
    this.#url = await listenOnLoopback(this.#listener, port, 'GATEHOUSE_PORT');
  }

  /** Gives the server the port and all who have waited at it. Returns its URL. */
  admitTo(server: HttpServer): string {
    server.listen(this.#listener);
    for (const socket of this.#waiting.splice(0)) {
      if (!socket.destroyed) server.emit('connection', socket);
      socket.resume();
    }
    return this.#url;
  }
}
