import type { ExportFormat } from '../contract/export.ts';
import type { Home } from '../home/paths.ts';
import { LongRead } from '../record/long-read.ts';
import { writeBundle } from './bundle-writer.ts';
import { CheckedContent } from './checked-content.ts';
import { writeHar } from './har.ts';
import { writeJsonLines } from './jsonl.ts';
import { writePage } from './page.ts';
import type { Selection } from './selection.ts';

const PIECE_CHARACTERS = 256 * 1024;

type Writer = (content: CheckedContent, selection: Selection, home: Home) => Iterator<string>;

const WRITERS: Record<ExportFormat, Writer> = {
  bundle: writeBundle,
  html: writePage,
  har: writeHar,
  jsonl: writeJsonLines,
};

/** Writes one export, a piece at a time and only as fast as the pieces are asked for. */
export class Exporter {
  readonly #home: Home;
  #text: Iterator<string> = [].values();

  constructor(home: Home) {
    this.#home = home;
  }

  /** Verifies all of the content, and then gives the first piece. */
  start(selection: Selection, format: ExportFormat): Uint8Array {
    const exchanges = selection.sessions.flat().toSorted((a, b) => a - b);
    const content = new CheckedContent(this.#home, new LongRead(this.#home), exchanges);
    this.#text = WRITERS[format](content, selection, this.#home);
    return this.next();
  }

  /** Empty at the end. */
  next(): Uint8Array {
    let piece = '';
    while (piece.length < PIECE_CHARACTERS) {
      const step = this.#text.next();
      if (step.done) break;
      piece += step.value;
    }
    return new TextEncoder().encode(piece);
  }
}
