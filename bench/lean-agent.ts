import assert from 'node:assert/strict';
import { connect, type Socket } from 'node:net';
import { HEADERS } from './agent.ts';
import type { Contestant } from './contestant.ts';

const MOST_REPLY_BYTES = 64 * 1024;
const PATIENCE_MS = 60_000;
const LAST_CHUNK = '\r\n0\r\n\r\n';

/** An agent on one connection. Like the instant mock, it skips Node's HTTP, to leave the shared cores to the proxy. */
export class LeanAgent {
  readonly #socket: Socket;
  readonly #head: string;
  #received = '';
  #reply: PromiseWithResolvers<string> | undefined;

  constructor({ name, url, headers: own }: Contestant, path: string) {
    const { host, hostname, port, pathname, search } = new URL(url + path);
    const lines = Object.entries({ host, ...HEADERS, ...own }).map(([key, value]) => `${key}: ${value}\r\n`);
    this.#head = `POST ${pathname}${search} HTTP/1.1\r\n${lines.join('')}`;
    const buffer = Buffer.alloc(MOST_REPLY_BYTES);
    const callback = (bytes: number): boolean => {
      this.#received += buffer.toString('latin1', 0, bytes);
      if (this.#received.endsWith(LAST_CHUNK)) this.#reply?.resolve(this.#received);
      return true;
    };
    const fail = (): void => this.#reply?.reject(new Error(`${name} gave no whole reply: ${this.#received}`));
    this.#socket = connect({ host: hostname, port: Number(port), noDelay: true, onread: { buffer, callback } });
    this.#socket.setTimeout(PATIENCE_MS, fail).on('error', fail).on('close', fail);
  }

  /** Gives the bytes of the reply's body, as Latin-1. */
  async send(session: string, body: Buffer): Promise<string> {
    this.#received = '';
    this.#reply = Promise.withResolvers();
    this.#socket.cork();
    this.#socket.write(`${this.#head}x-claude-code-session-id: ${session}\r\ncontent-length: ${body.length}\r\n\r\n`);
    this.#socket.write(body);
    this.#socket.uncork();
    return bodyOf(await this.#reply.promise);
  }

  close(): void {
    this.#socket.destroy();
  }
}

function bodyOf(response: string): string {
  assert.ok(response.startsWith('HTTP/1.1 200 '), response);
  let body = '';
  for (let at = response.indexOf('\r\n\r\n') + 4; at < response.length;) {
    const start = response.indexOf('\r\n', at) + 2;
    const end = start + Number.parseInt(response.slice(at, start), 16);
    body += response.slice(start, end);
    at = end + 2;
  }
  return body;
}
