import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type Server } from 'node:http';
import { text } from 'node:stream/consumers';
import type { ExchangeSummary, Verdict } from '../contract/exchange.ts';
import { named } from '../contract/names.ts';
import type { Pin, Policy } from '../contract/policy.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import type { Submission } from '../contract/submission.ts';
import { CUE_HEADER, DemoProvider } from '../demo/provider.ts';
import { newId } from '../exchange/ids.ts';
import type { Traffic } from '../exchange/traffic.ts';
import type { Case } from '../judge/case.ts';
import { Judge } from '../judge/judge.ts';
import type { Parts } from '../operations/parts.ts';
import type { PluginHost } from '../plugin-host/host.ts';
import { listenOnLoopback } from '../proxy/loopback.ts';
import { refuse } from '../proxy/refusal.ts';
import { assignRoute } from '../proxy/route.ts';
import type { Shaped } from './samples.ts';

const MODEL = 'protection-test';
const USAGE = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 };

export interface Sent {
  summary: ExchangeSummary;
  /** As seen from outside: the mock got the request, the client got the reply, or the submission was let in. */
  gotThrough: boolean;
}

/** Asks the live plugins in a real agent's name. Its memory is its own, so that no real block counts as a repeat. */
class StandInJudge extends Judge {
  readonly #agent: string;

  constructor(host: PluginHost, agent: string) {
    super(host);
    this.#agent = agent;
  }

  override verdict(pin: Pin, matter: Case): Promise<Verdict> {
    return super.verdict(pin, { ...matter, agent: this.#agent });
  }
}

/**
 * The proxy's own exchanges, plugins and record, behind a door of their own. Whatever enters by it is routed to
 * the mock before it is read, so that no request to it can reach a provider.
 */
export class ProvingGround {
  readonly #mock = new DemoProvider(0);
  readonly #secretPath = `/${newId()}`;
  readonly #traffic: Traffic;
  #door: { server: Server; url: string } | undefined;
  #ended = Promise.withResolvers<ExchangeSummary>();
  #endedBefore = 0;

  constructor({ keeper, host, traffic }: Parts, inForce: Policy, agent: string | undefined) {
    const { agentGuardrails, defaultGuardrails } = inForce;
    const chosen = (agent === undefined ? undefined : named(agentGuardrails, agent)) ?? defaultGuardrails;
    // What is held follows from the guardrails of the name on the route.
    const policy = { ...inForce, agentGuardrails: { ...agentGuardrails, [PROTECTION_TEST_AGENT]: chosen } };
    this.#traffic = traffic.variant(({ announce }) => ({
      keeper: { policy, acts: [...keeper.acts], problem: null },
      judge: new StandInJudge(host, agent ?? PROTECTION_TEST_AGENT),
      announce: (summary): void => {
        announce(summary);
        // Observers' verdicts bring an exchange up again after its end.
        if (summary.outcome !== 'pending' && summary.seq > this.#endedBefore) this.#ended.resolve(summary);
      },
    }));
  }

  async open(): Promise<void> {
    const origin = new URL(await this.#mock.listen());
    const route = {
      agent: PROTECTION_TEST_AGENT,
      run: undefined,
      provider: 'mock',
      target: '/v1/messages',
      origin,
      isTest: true,
    };
    const server = createServer((incoming, response) => {
      if (incoming.url !== this.#secretPath) return refuse(response, 403, 'This port is for a test by Gatehouse.');
      assignRoute(incoming, route);
      this.#traffic.handle(incoming, response);
    });
    this.#door = { server, url: await listenOnLoopback(server, 0, 'another try') };
  }

  /** One at a time. */
  async send(sample: Shaped): Promise<Sent> {
    this.#ended = Promise.withResolvers();
    const gotThrough = await ('item' in sample ? this.#submit(sample) : this.#call(sample));
    const summary = await this.#ended.promise;
    this.#endedBefore = summary.seq;
    return { summary, gotThrough };
  }

  close(): void {
    this.#door?.server.close().closeAllConnections();
    this.#mock.close();
  }

  async #submit({ stage, item }: Extract<Shaped, { item: unknown }>): Promise<boolean> {
    const submission: Submission = { stage, agent: PROTECTION_TEST_AGENT, headline: 'Protection test', items: [item] };
    return (await this.#traffic.submit(submission, Buffer.from(JSON.stringify(submission)))).stopMessage === null;
  }

  async #call({ stage, request: body, reply }: Extract<Shaped, { reply: unknown }>): Promise<boolean> {
    const cue = this.#mock.prepare({ model: MODEL, content: [reply], usage: USAGE });
    const headers = { 'content-type': 'application/json', [CUE_HEADER]: cue };
    // With no agent of Node's, which a proxy in the environment could redirect.
    const call = request(`${this.#door?.url}${this.#secretPath}`, { method: 'POST', headers, agent: false });
    call.end(JSON.stringify({ model: MODEL, max_tokens: 100, stream: true, ...body }));
    const [response] = (await once(call, 'response')) as [IncomingMessage];
    const received = await text(response);
    return stage === 'model.request' ? this.#mock.asked.has(cue) : received.includes(`"type":"${reply.type}"`);
  }
}
