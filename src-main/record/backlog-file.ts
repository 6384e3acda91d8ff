/**
 * A copy of the backlog on disk, so that a stop or a crash does not lose it. A locked or damaged database leaves room
 * for all of it. A full disk may take only the file's name, which still tells the next start that there was a gap.
 */

import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { HeaderPairs } from '../contract/exchange.ts';
import { objectOf, tryParseJson } from '../outline/json.ts';
import { Backlog } from './backlog.ts';
import type { Entry, Write } from './entries.ts';

const NAME = /^backlog-1-(\d{1,15})\.jsonl$/;

interface Line {
  cause?: string;
  entry?: Entry;
  message?: { headers: HeaderPairs; wire: string; decoded?: string | null | undefined } | undefined;
}

export class BacklogFile {
  readonly #path: string;

  private constructor(path: string) {
    this.#path = path;
  }

  static start(record: string, { from, cause }: Backlog): BacklogFile {
    const file = new BacklogFile(join(record, `backlog-1-${Date.parse(from)}.jsonl`));
    file.#append({ cause });
    return file;
  }

  /** Oldest first. */
  static allIn(record: string): BacklogFile[] {
    const names = statSync(record, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(record).filter((name) => NAME.test(name))
      : [];
    return names.toSorted().map((name) => new BacklogFile(join(record, name)));
  }

  add({ entry, message }: Write): void {
    // The next start enters these from the acts themselves.
    if (entry.type === 'act') return;
    const { wire, decoded } = message ?? {};
    this.#append({
      entry,
      message: message && wire && { ...message, wire: base64(wire), decoded: decoded && base64(decoded) },
    });
  }

  /** Without the lines that a crash or a full disk cut short. */
  read(): Backlog {
    const lines: Line[] = readFileSync(this.#path, 'utf8')
      .split('\n')
      .map((line) => objectOf(tryParseJson(line)));
    const from = new Date(Number(NAME.exec(basename(this.#path))?.[1])).toISOString();
    const backlog = new Backlog(lines.find(({ cause }) => cause)?.cause ?? 'no file could be written', from);
    backlog.cutShort = true;
    for (const { entry, message } of lines) {
      const decoded = typeof message?.decoded === 'string' ? bytesOf(message.decoded) : message?.decoded;
      if (entry) backlog.add({ entry, message: message && { ...message, wire: bytesOf(message.wire), decoded } });
    }
    return backlog;
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  #append(line: Line): void {
    try {
      mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
      // The break comes first, so that a line that was cut short does not spoil the next.
      appendFileSync(this.#path, `\n${JSON.stringify(line)}`, { mode: 0o600 });
    } catch {
      // It is still in memory.
    }
  }
}

const base64 = ({ buffer, byteOffset, length }: Uint8Array): string =>
  Buffer.from(buffer, byteOffset, length).toString('base64');
const bytesOf = (text: string): Buffer => Buffer.from(text, 'base64');
