import type { Choice, Question, StuckSession } from './asking.ts';
import { route, type Calls } from './calls.ts';

/** The routes of Ask me, and of stuck sessions. */
export class AskingClient {
  readonly #calls: Calls;

  constructor(calls: Calls) {
    this.#calls = calls;
  }

  /** Oldest first. A status event follows each change. */
  questions = (): Promise<Question[]> => this.#calls.json('GET', '/questions');
  answer = (id: string, answer: Choice): Promise<{ id: string; answer: Choice }> =>
    this.#calls.json('POST', route`/questions/${id}`, { answer });
  /** Newest first. */
  stuck = (): Promise<StuckSession[]> => this.#calls.json('GET', '/stuck');
}
