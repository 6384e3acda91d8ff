import type { IncomingMessage, ServerResponse } from 'node:http';
import { rewindAdvice } from '../agents/rewind.ts';
import type { Addition, Answer, Item, Seat, Stage, Verdict } from '../contract/exchange.ts';
import type { Timing } from '../contract/insight.ts';
import type { Policy } from '../contract/policy.ts';
import { requestCause, requestHeadline } from '../dialects/headline.ts';
import type { Case } from '../judge/case.ts';
import { Downstream } from '../proxy/downstream.ts';
import { headerValue } from '../proxy/headers.ts';
import type { Message } from '../record/entries.ts';
import type { ExchangeContext } from './context.ts';
import { hearObservers } from './hearing.ts';
import { newId } from './ids.ts';
import { Incoming } from './incoming.ts';
import { Ledger, type RequestFacts, type ResponseFacts } from './ledger.ts';
import { stopMessage } from './stop-message.ts';

export interface Ending extends ResponseFacts {
  message?: Message;
  /** End the connection, not the response. */
  breakOff?: boolean;
}

export const AGENT_LEFT: Ending = {
  outcome: 'interrupted',
  problem: 'The connection to the agent closed before the reply was complete.',
};

/** What is known of one exchange as it passes, and the moments at which that goes into the record. */
export class Passage {
  readonly context: ExchangeContext;
  /** The policy that it arrived under. */
  readonly policy: Policy;
  readonly request: Incoming;
  readonly downstream: Downstream;
  readonly ledger: Ledger;
  readonly additions = new Set<Addition>();
  readonly timing: Timing = {};
  /** Set once the request is admitted. */
  upstream: URL | undefined;
  readonly #arrived = Date.now();
  readonly #act: number;
  #id: string | undefined;
  #session: string | null = null;
  #requestRecorded: Promise<void> | undefined;

  constructor(context: ExchangeContext, request: IncomingMessage, response: ServerResponse) {
    this.context = context;
    this.policy = context.keeper.policy;
    this.#act = context.keeper.acts.length;
    this.request = new Incoming(request, this.policy.plugins.length > 0 ? 'whole' : 'headline');
    this.downstream = new Downstream(response, context.timing.upstreamSilenceMs);
    this.ledger = new Ledger(context.recorder, context.announce);
  }

  get id(): string {
    return (this.#id ??= newId());
  }

  get elapsedMs(): number {
    return Math.max(0, Date.now() - this.#arrived);
  }

  caseAt(stage: Stage, read: Pick<Case, 'items' | 'unreadable'> & { session?: string | null }): Case {
    const { items, unreadable, session = this.#session } = read;
    return { policy: this.policy, stage, agent: this.request.agent, session, items, unreadable };
  }

  stopMessage(verdict: Verdict, items: readonly Item[], answer: Answer | undefined): string {
    const rewind = rewindAdvice(this.request.agent, headerValue(this.request.headers, 'user-agent'));
    return stopMessage({ exchange: this.id, verdict, items, rewind, answer });
  }

  /** Reads the request, puts it to the observers and writes it, the first time that this is called. */
  recordRequest(): Promise<void> {
    return (this.#requestRecorded ??= this.#recordRequestOnce());
  }

  /** Ends the response as soon as a crash could no longer lose it. `record` must follow. */
  async endEarly(facts: ResponseFacts, message: Message, unasked: Seat[]): Promise<void> {
    if (await this.ledger.draftResponse(this.#completed(facts), message, unasked)) this.downstream.end();
  }

  /** Writes the exchange's end, and ends the response after the commit if it has not ended yet. */
  async record({ message, breakOff, ...facts }: Ending): Promise<void> {
    try {
      await this.recordRequest();
      await this.ledger.writeResponse(this.#completed(facts), message);
    } finally {
      if (breakOff) this.downstream.breakOff();
      else this.downstream.end();
    }
  }

  #completed(facts: ResponseFacts): ResponseFacts {
    const { downstream, additions, timing } = this;
    return { ...facts, status: downstream.status, additions: [...additions], timing, durationMs: this.elapsedMs };
  }

  async #recordRequestOnce(): Promise<void> {
    const { agent, route, method, shownTarget, isHousekeeping } = this.request;
    const read = await this.request.read();
    this.#session = read.session;
    if (this.upstream && !isHousekeeping)
      hearObservers(this.context.judge, this.ledger, this.caseAt('model.request', read));
    const facts: RequestFacts = {
      id: this.id,
      gate: 'model',
      at: new Date(this.#arrived).toISOString(),
      agent,
      session: read.session,
      subagent: read.subagent,
      sideCall: read.sideCall,
      run: route?.run ?? null,
      ...this.context.runs.placeOf(route?.run),
      provider: route?.provider ?? '',
      upstream: this.upstream?.href ?? null,
      method,
      path: shownTarget,
      model: read.model,
      headline: requestHeadline(read.items) ?? `${method} ${shownTarget}`.slice(0, 120),
      cause: requestCause(read.items),
      requestBytes: read.size,
      act: this.#act,
      problem: read.unreadable === undefined ? null : `${read.unreadable}. Check what the agent sends.`,
    };
    this.ledger.writeRequest(facts, read.message);
  }
}
