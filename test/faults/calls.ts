// What the trials' agents send: growing conversations in all four dialects, some with something forbidden in them.
import { FORBIDDEN } from '../support/probe.ts';
import { dice, type Dice } from './seed.ts';

/** Every request resends this, so a record that stored it each time would show. */
export const PREAMBLE = dice('preamble').text(40_000);
const MOST_TURNS = 12;

export const UPSTREAM_FAULTS = ['refuse', 'reset', 'drop', 'stall', 'trickle', 'overloaded'] as const;
export const CLIENT_FAULTS = ['half_request', 'leaves_early', 'leaves_midway', 'slow'] as const;

export interface Plan {
  agent: string;
  path: string;
  body: Buffer;
  gzip: boolean;
  /** How much of the body has not been sent before. */
  newBytes: number;
  forbidden: 'request' | 'reply' | undefined;
  /** Makes the plugin fail on the request: see unruly-plugin.mjs. */
  cue?: string | undefined;
  upstream?: (typeof UPSTREAM_FAULTS)[number] | undefined;
  client?: (typeof CLIENT_FAULTS)[number] | undefined;
  /** The reply's text. */
  says: string;
  /** The provider waits for this in the middle of a stream. */
  midway?: () => Promise<unknown>;
}

const messages = (texts: string[]) => texts.map((content, at) => ({ role: at % 2 ? 'assistant' : 'user', content }));

const DIALECTS: ((texts: string[], stream: boolean) => [path: string, body: object])[] = [
  (texts, stream) => ['/v1/messages', { model: 'm', max_tokens: 9, stream, messages: messages(texts) }],
  (texts, stream) => ['/v1/chat/completions', { model: 'm', stream, messages: messages(texts) }],
  (texts, stream) => ['/v1/responses', { model: 'm', stream, input: messages(texts) }],
  (texts, stream) => [
    `/v1beta/models/m:${stream ? 'streamGenerateContent?alt=sse' : 'generateContent'}`,
    { contents: texts.map((text, at) => ({ role: at % 2 ? 'model' : 'user', parts: [{ text }] })) },
  ],
];

export type Faults = Partial<Pick<Plan, 'cue' | 'upstream' | 'client' | 'forbidden' | 'says' | 'midway'>> & {
  stream?: boolean;
};

/** One agent. It adds to its history, rewinds it and edits it in place, as real ones do. */
export class Agent {
  readonly dice: Dice;
  readonly #number: number;
  #history = [PREAMBLE];

  constructor(number: number) {
    this.#number = number;
    this.dice = dice(`agent ${number}`);
  }

  next(faults: Faults = {}): Plan {
    const { below, oneIn, pick, text } = this.dice;
    if (this.#history.length > MOST_TURNS) this.#history.length = 1 + 2 * below(3);
    const news = [text(1 + below(600)), text(1 + below(600))];
    this.#history.push(...news);
    const somewhere = () => 1 + below(this.#history.length - 1);
    if (oneIn(4)) this.#history[somewhere()] = text(20);

    const { forbidden, stream, ...rest } = {
      forbidden: pick(['request', 'reply', undefined, undefined] as const),
      stream: !oneIn(4),
      ...faults,
    };
    const texts = [...this.#history];
    // Where an earlier turn had something harmless, which the judge remembers by its position.
    if (forbidden === 'request') texts[somewhere()] = `${text(8)} ${FORBIDDEN}`;
    if (faults.cue) texts.push('Go on', `${text(8)} unruly:${faults.cue}`);
    const [path, json] = DIALECTS[this.#number % DIALECTS.length](texts, stream);
    return {
      agent: `agent${this.#number % 8}`,
      path,
      body: Buffer.from(JSON.stringify(json)),
      gzip: oneIn(5),
      newBytes: news.join('').length,
      forbidden,
      says: `é🙂 ${text(1 + below(200))}`,
      ...rest,
    };
  }
}
