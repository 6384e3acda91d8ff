import type { IncomingMessage, ServerResponse } from 'node:http';
import { rewindAdvice } from '../agents/rewind.ts';
import { messageOf, systemCodeOf } from '../contract/errors.ts';
import type { Addition, Item, Stage, Verdict } from '../contract/exchange.ts';
import type { Policy } from '../contract/policy.ts';
import { replyHeadline, requestHeadline } from '../dialects/headline.ts';
import type { Case } from '../judge/case.ts';
import { stoppingVerdict } from '../judge/decide.ts';
import { holdingFor, pinsAt, type Holding } from '../judge/select.ts';
import { Downstream } from '../proxy/downstream.ts';
import { headerValue, without } from '../proxy/headers.ts';
import { bareResponse, type ResponseEntry } from '../record/entries.ts';
import type { Message } from '../record/message-writer.ts';
import { admit, type Rejection } from './admission.ts';
import type { ExchangeContext } from './context.ts';
import { hearArmed, hearObservers } from './hearing.ts';
import { HeldReply } from './held-reply.ts';
import { newId } from './ids.ts';
import { Incoming } from './incoming.ts';
import { Ledger } from './ledger.ts';
import { headOf, receiveReply } from './reply.ts';
import { stopMessage } from './stop-message.ts';

/** The request is recorded once it has left, or after this long if a plugin or a connection keeps it waiting. */
const RECORD_REQUEST_BY_MS = 50;
const AGENT_LEFT = 'The connection to the agent closed before the reply was complete.';

interface Ending extends Partial<ResponseEntry> {
  outcome: ResponseEntry['outcome'];
  message?: Message;
  /** End the connection, not the response. */
  breakOff?: boolean;
}

/** The life of one exchange: read, judge, hold, forward or stop, record. */
export class Exchange {
  readonly #id = newId();
  readonly #arrived = new Date();
  readonly #started = performance.now();
  readonly #context: ExchangeContext;
  readonly #policy: Policy;
  readonly #act: number;
  readonly #actsProblem: string | null;
  readonly #request: Incoming;
  readonly #downstream: Downstream;
  readonly #ledger: Ledger;
  readonly #additions: Addition[] = [];
  #upstream: URL | undefined;
  #held: HeldReply | undefined;
  #requestRecorded: Promise<void> | undefined;

  constructor(context: ExchangeContext, request: IncomingMessage, response: ServerResponse) {
    this.#context = context;
    this.#policy = context.keeper.policy;
    this.#act = context.keeper.acts.length;
    this.#actsProblem = context.keeper.problem;
    this.#request = new Incoming(request);
    this.#downstream = new Downstream(response);
    this.#ledger = new Ledger(context.recorder, (summary) => context.announce(summary));
  }

  /** Settles when the agent has its answer and the last verdict is in. */
  async run(): Promise<void> {
    const releasePlugins = this.#context.host.hold(this.#policy.plugins);
    try {
      await this.#finish(await this.#conduct().catch((error: unknown) => this.#crashed(error)));
      await this.#ledger.allVerdictsIn();
    } finally {
      releasePlugins();
    }
  }

  async #conduct(): Promise<Ending> {
    const request = this.#request;
    await request.receive();
    const admitted = admit(
      { route: request.route, headers: request.headers, end: request.body.end, ownPort: request.ownPort },
      this.#policy,
      this.#actsProblem,
    );
    if ('outcome' in admitted) return this.#reject(admitted);
    this.#upstream = admitted.upstream;

    const timer = setTimeout(() => void this.#recordRequest(), RECORD_REQUEST_BY_MS);
    try {
      const stop = await this.#judgeRequest();
      if (stop !== undefined) return this.#reject({ outcome: 'stopped', status: 400, message: stop });
      if (this.#downstream.left) return { outcome: 'interrupted', problem: AGENT_LEFT };
      return await this.#forward(admitted.upstream, admitted.target);
    } finally {
      clearTimeout(timer);
    }
  }

  /** The message to stop with, if the request must not leave. */
  async #judgeRequest(): Promise<string | undefined> {
    if (this.#request.isHousekeeping || pinsAt(this.#policy, 'model.request', 'enforce').length === 0) return undefined;
    const matter = await this.#case('model.request', await this.#request.read());
    const verdicts = hearArmed(this.#context.judge, this.#ledger, matter);
    // Decoding outlasted the timer, so the request's entry does not know that these verdicts are owed.
    if (this.#requestRecorded) void this.#requestRecorded.then(() => this.#ledger.write({ type: 'verdicts' }));
    const verdict = stoppingVerdict(await verdicts, this.#policy.failMode);
    return verdict && this.#stopMessage(verdict, matter.items);
  }

  async #forward(base: URL, target: string): Promise<Ending> {
    const { method, agent, body, isHousekeeping } = this.#request;
    const holding = isHousekeeping ? 'nothing' : holdingFor(this.#policy, agent);
    let { headers } = this.#request;
    if (holding !== 'nothing') {
      headers = [...without(headers, 'accept-encoding'), ['accept-encoding', 'identity']];
      this.#additions.push('identity_encoding');
    }

    const silenceMs = this.#context.timing.upstreamSilenceMs;
    const call = this.#context.upstreams.call({ base, method, target, headers, body: body.chunks, silenceMs });
    this.#downstream.onLeave = (): void => call.cancel();
    void call.sent.then(() => this.#recordRequest());
    let upstream: IncomingMessage;
    try {
      upstream = await call.reply;
    } catch (error) {
      if (this.#downstream.left) return { outcome: 'interrupted', problem: AGENT_LEFT };
      const cause = messageOf(error) || systemCodeOf(error);
      const fix = `Check your network, or set the address with \`gatehouse provider set ${this.#request.route?.provider} URL\`.`;
      return this.#reject({
        outcome: 'failed',
        status: 502,
        message: `Gatehouse could not reach ${base.origin}: ${cause}. ${fix}`,
      });
    }
    return this.#relay(upstream, holding);
  }

  async #relay(upstream: IncomingMessage, holding: Holding): Promise<Ending> {
    const { judge, timing } = this.#context;
    const { dialect, isHousekeeping } = this.#request;
    const downstream = this.#downstream;
    const head = headOf(upstream);
    const judged = !isHousekeeping && head.status < 400;
    if (judged && holding !== 'nothing') {
      const headInMs = timing.heldHeadMs - (performance.now() - this.#started);
      this.#held = new HeldReply({
        downstream,
        head,
        dialect,
        textIsLive: holding === 'calls',
        headInMs,
        keepAliveMs: timing.keepAliveMs,
      });
    }
    const reply = await receiveReply(upstream, head, judged ? dialect : undefined, downstream, this.#held);
    await this.#recordRequest();

    let verdicts: Verdict[] = [];
    if (judged) {
      const matter = await this.#case('model.response', reply);
      verdicts = await hearArmed(judge, this.#ledger, matter);
      hearObservers(judge, this.#ledger, matter);
    }
    const facts = {
      message: reply.message,
      upstreamStatus: head.status,
      responseBytes: reply.size,
      usage: reply.usage ?? null,
      headline: replyHeadline(reply.items) ?? null,
      tools: toolsCalled(reply.items),
      problem:
        reply.broken === undefined ? sentence(reply.unreadable) : `The provider's reply broke off: ${reply.broken}.`,
    };
    if (downstream.left && (this.#held || reply.broken !== undefined))
      return { ...facts, outcome: 'interrupted', problem: AGENT_LEFT };

    // Not even `failMode: open` releases a call from a cut reply.
    const verdict = stoppingVerdict(verdicts, reply.mayHoldCutCall ? 'closed' : this.#policy.failMode);
    if (this.#held && verdict) {
      const message = this.#stopMessage(verdict, reply.items);
      this.#held.stop(message);
      return { ...facts, outcome: 'stopped', stopMessage: message };
    }
    this.#held?.release();
    return reply.broken === undefined
      ? { ...facts, outcome: 'forwarded' }
      : { ...facts, outcome: 'failed', breakOff: true };
  }

  #reject({ outcome, status, message }: Rejection): Ending {
    const { dialect } = this.#request;
    if (!this.#downstream.left)
      this.#downstream.sendJson(status, status === 400 ? dialect.refusal(message) : dialect.failure(message));
    return outcome === 'stopped' ? { outcome, stopMessage: message } : { outcome, problem: message };
  }

  /** A fault of our own lets nothing further through. */
  #crashed(error: unknown): Ending {
    const message = `Gatehouse failed on this exchange: ${messageOf(error)}.`;
    if (this.#downstream.status === null) return this.#reject({ outcome: 'failed', status: 502, message });
    return { outcome: 'failed', problem: message, breakOff: true };
  }

  async #finish({ message, breakOff, ...facts }: Ending): Promise<void> {
    this.#held?.close();
    if (this.#held?.keptAlive) this.#additions.push('keep_alive');
    try {
      await this.#recordRequest();
      const durationMs = Math.round(performance.now() - this.#started);
      const known = { status: this.#downstream.status, additions: this.#additions, durationMs };
      await this.#ledger.write({ ...bareResponse(0, facts.outcome), ...facts, ...known }, message);
    } finally {
      if (breakOff) this.#downstream.breakOff();
      else this.#downstream.end();
    }
  }

  #recordRequest(): Promise<void> {
    return (this.#requestRecorded ??= this.#recordRequestOnce());
  }

  async #recordRequestOnce(): Promise<void> {
    const { agent, route, method, shownTarget, isHousekeeping } = this.#request;
    const read = await this.#request.read();
    if (this.#upstream && !isHousekeeping) {
      hearObservers(this.#context.judge, this.#ledger, await this.#case('model.request', read));
    }
    void this.#ledger.write(
      {
        type: 'request',
        id: this.#id,
        at: this.#arrived.toISOString(),
        agent,
        session: read.session,
        repo: (route?.run === undefined ? undefined : this.#context.folderOfRun(route.run)) ?? null,
        provider: route?.provider ?? '',
        upstream: this.#upstream?.href ?? null,
        method,
        path: shownTarget,
        model: read.model,
        headline: requestHeadline(read.items) ?? `${method} ${shownTarget}`.slice(0, 120),
        requestBytes: read.size,
        act: this.#act,
        problem: read.unreadable === undefined ? null : `${read.unreadable}. Check what the agent sends.`,
      },
      read.message,
    );
  }

  async #case(stage: Stage, { items, unreadable }: Pick<Case, 'items' | 'unreadable'>): Promise<Case> {
    const { session } = await this.#request.read();
    return { policy: this.#policy, stage, agent: this.#request.agent, session, items, unreadable };
  }

  #stopMessage(verdict: Verdict, items: readonly Item[]): string {
    const rewind = rewindAdvice(this.#request.agent, headerValue(this.#request.headers, 'user-agent'));
    return stopMessage({ exchange: this.#id, verdict, items, rewind });
  }
}

function toolsCalled(items: readonly Item[]): string[] {
  const names = items
    .filter(({ kind }) => kind === 'tool_call')
    .map(({ name = '' }) => name.slice(0, 100).toWellFormed());
  return [...new Set(names)].slice(0, 50);
}

function sentence(text: string | undefined): string | null {
  return text === undefined ? null : `${text}.`;
}
