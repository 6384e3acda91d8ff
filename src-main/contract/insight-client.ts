import type { Calls } from './calls.ts';
import type { ExchangeView, LaterResults, MissCause, Part, SessionTokenReport } from './insight.ts';
import type { ShownItem, StepPage, TurnChanges } from './insight.ts';

type ItemPlace = Pick<ShownItem, 'side' | 'id'>;

/** The routes that explain an exchange or a session. */
export class InsightClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  view = (id: string): Promise<ExchangeView> => this.#json(['exchanges', id, 'view']);
  steps = (id: string, part: Part, page: number): Promise<StepPage> =>
    this.#json(['exchanges', id, 'steps', part, String(page)]);
  laterResults = (id: string): Promise<LaterResults | null> => this.#json(['exchanges', id, 'results']);
  changes = (id: string): Promise<TurnChanges | null> => this.#json(['exchanges', id, 'changes']);
  missCause = (id: string, after: string): Promise<MissCause> => this.#json(['exchanges', id, 'miss', after]);
  text = (id: string, item: ItemPlace): Promise<string> => this.#json(['exchanges', id, item.side, item.id, 'text']);
  image = async (id: string, item: ItemPlace): Promise<ArrayBuffer> =>
    (await this.#calls.send('GET', pathOf(['exchanges', id, item.side, item.id, 'image']))).arrayBuffer();
  /** An agent names its session, and a name such as ".." would not survive in a path. */
  tokens = (session: string): Promise<SessionTokenReport> =>
    this.#json(['tokens'], `?session=${encodeURIComponent(session)}`);

  #json<Result>(segments: string[], query = ''): Promise<Result> {
    return this.#calls.json('GET', pathOf(segments) + query);
  }
}

function pathOf(segments: string[]): string {
  return `/${segments.map(encodeURIComponent).join('/')}`;
}
