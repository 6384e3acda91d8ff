/** The life of one exchange: read, judge, forward or stop, relay the reply, record. */

import type { IncomingMessage, ServerResponse } from 'node:http';
import { appeal, withAllowedHistory } from '../asking/appeal.ts';
import { messageOf } from '../contract/errors.ts';
import { stoppingVerdict } from '../judge/decide.ts';
import { holdingFor, pinsAt } from '../judge/select.ts';
import { without } from '../proxy/headers.ts';
import { describeUnreachable } from '../proxy/network-errors.ts';
import { admit, type Rejection } from './admission.ts';
import type { ExchangeContext } from './context.ts';
import { hearArmed } from './hearing.ts';
import { AGENT_LEFT, Passage, type Ending } from './passage.ts';
import { relay } from './relay.ts';

/** The request is recorded once it has left, or after this long if a plugin or a connection keeps it waiting. */
const RECORD_REQUEST_BY_MS = 50;

/** Settles when the agent has its answer and the last verdict is in. */
export async function runExchange(
  context: ExchangeContext,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const passage = new Passage(context, request, response);
  const releasePlugins = context.host.hold(passage.policy.plugins);
  try {
    await passage.record(
      await conduct(passage, context.keeper.problem).catch((error: unknown) => crashed(passage, error)),
    );
    await passage.ledger.allVerdictsIn();
  } finally {
    releasePlugins();
  }
}

async function conduct(passage: Passage, actsProblem: string | null): Promise<Ending> {
  const { request, policy, downstream } = passage;
  await request.receive();
  passage.timing.received = passage.elapsedMs;
  const admitted = admit(request, policy, actsProblem);
  if ('outcome' in admitted) return reject(passage, admitted);
  passage.upstream = admitted.upstream;

  const timer = setTimeout(() => recordInPassing(passage), RECORD_REQUEST_BY_MS);
  try {
    const stop = await judgeRequest(passage);
    if (stop !== undefined) return reject(passage, { outcome: 'stopped', status: 400, message: stop });
    return downstream.left ? AGENT_LEFT : await forward(passage, admitted.upstream, admitted.target);
  } finally {
    clearTimeout(timer);
  }
}

/** The message to stop with, if the request must not leave. */
async function judgeRequest(passage: Passage): Promise<string | undefined> {
  const { request, policy, context, ledger } = passage;
  if (pinsAt(policy, 'model.request', 'enforce').length === 0 || request.isHousekeeping) return undefined;
  let matter = passage.caseAt('model.request', await request.read());
  if (policy.askMe) matter = await withAllowedHistory(passage, matter);
  const verdicts = await hearArmed(context.judge, ledger, matter);
  const verdict = stoppingVerdict(verdicts, policy.failMode);
  if (!verdict) return undefined;
  const answer = await appeal(passage, {
    matter,
    verdicts,
    wire: Buffer.concat(request.body.chunks),
    keptAlive: false,
  });
  return answer === 'allowed' ? undefined : passage.stopMessage(verdict, matter.items, answer);
}

async function forward(passage: Passage, base: URL, target: string): Promise<Ending> {
  const { request, policy, context, downstream } = passage;
  const holding = request.isHousekeeping ? 'nothing' : holdingFor(policy, request.agent);
  let { headers } = request;
  if (holding !== 'nothing') {
    headers = [...without(headers, 'accept-encoding'), ['accept-encoding', 'identity']];
    passage.additions.add('identity_encoding');
  }

  passage.timing.forwarded = passage.elapsedMs;
  const silenceMs = context.timing.upstreamSilenceMs;
  const call = context.upstreams.call({
    base,
    method: request.method,
    target,
    headers,
    body: request.body.chunks,
    silenceMs,
    shell: context.runs.networkOf(request.route?.run),
  });
  downstream.onLeave = (): void => call.cancel();
  void call.sent.then((whole) => {
    recordInPassing(passage);
    if (whole) request.dropChunks();
  });
  return call.reply.then(
    (upstream) =>
      relay(passage, upstream, holding).catch((error: unknown) => {
        call.cancel();
        throw error;
      }),
    (error: unknown) => (downstream.left ? AGENT_LEFT : unreachable(passage, base, error)),
  );
}

/** A failure here surfaces when the exchange's end is recorded. */
function recordInPassing(passage: Passage): void {
  passage.recordRequest().catch(() => {});
}

function unreachable(passage: Passage, base: URL, error: unknown): Ending {
  const fix = `Check your network, or set the address with \`gatehouse provider set ${passage.request.route?.provider} URL\`.`;
  return reject(passage, { outcome: 'failed', status: 502, message: describeUnreachable(base.origin, error, fix) });
}

/** A fault of our own lets nothing further through. */
function crashed(passage: Passage, error: unknown): Ending {
  const message = `Gatehouse failed on this exchange: ${messageOf(error)}.`;
  if (passage.downstream.status === null) return reject(passage, { outcome: 'failed', status: 502, message });
  return { outcome: 'failed', problem: message, breakOff: true };
}

function reject({ request: { dialect }, downstream }: Passage, { outcome, status, message }: Rejection): Ending {
  if (!downstream.left)
    downstream.sendJson(status, status === 400 ? dialect.refusal(message) : dialect.failure(message));
  return outcome === 'stopped' ? { outcome, stopMessage: message } : { outcome, problem: message };
}
