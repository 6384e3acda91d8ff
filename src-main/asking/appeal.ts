/** Where an exchange meets Ask me: between a verdict that stops it and the stop itself. */

import { PROTECTION_TEST_AGENT, type Question } from '../contract/asking.ts';
import type { Answer, ModelStage, Verdict } from '../contract/exchange.ts';
import type { Passage } from '../exchange/passage.ts';
import type { Case } from '../judge/case.ts';
import { stoppingVerdict } from '../judge/decide.ts';
import { pinsAt } from '../judge/select.ts';
import { headerValue } from '../proxy/headers.ts';
import { digestOf } from '../signing/digest.ts';
import type { Conversation } from './allowed-history.ts';
import { chargesOf, listed, permitted, withoutCharged, type Charge } from './charges.ts';
import { timeToAnswer } from './patience.ts';
import type { PermitTerms } from './permit.ts';

const MOST_CHARGES = 200;

export interface Stopped {
  matter: Case;
  /** The armed ones. */
  verdicts: readonly Verdict[];
  /** What an answer would release. */
  wire: Uint8Array;
  keptAlive: boolean;
}

/** Leaves out of a request's case what the user has allowed earlier in its conversation. */
export async function withAllowedHistory(passage: Passage, matter: Case): Promise<Case> {
  const excused = await passage.context.allowedHistory.excused(conversationOf(passage, matter), matter.items);
  return { ...matter, excused };
}

/** Only `allowed` overrules the stop. `undefined` means that this is no matter for a question. */
export async function appeal(passage: Passage, stopped: Stopped): Promise<Answer | undefined> {
  const { policy, agent, unreadable } = stopped.matter;
  // What was cut, or could not be read, is not all there for the user to see.
  if (!policy.askMe || agent === PROTECTION_TEST_AGENT || unreadable !== undefined) return undefined;
  const charges = chargesOf(stopped.matter, stopped.verdicts);
  if (charges.length === 0 || charges.length > MOST_CHARGES) return undefined;
  return (await restPasses(passage, stopped, charges)) ? ask(passage, stopped, charges) : undefined;
}

/** A block can hide a failure, or a second finding. An answer must release nothing that the user was not asked about. */
async function restPasses({ context }: Passage, { matter, verdicts }: Stopped, charges: Charge[]): Promise<boolean> {
  const rest = withoutCharged(matter, charges);
  const again = pinsAt(matter.policy, matter.stage, 'enforce')
    .filter(({ alias }) => charges.some(({ verdict }) => verdict.plugin === alias))
    .map((pin) => context.judge.verdict(pin, rest));
  const others = verdicts.filter(({ decision }) => decision !== 'block');
  return stoppingVerdict([...others, ...(await Promise.all(again))], matter.policy.failMode) === undefined;
}

async function ask(passage: Passage, { matter, wire, keptAlive }: Stopped, charges: Charge[]): Promise<Answer> {
  const { id, request, downstream, ledger } = passage;
  const { questions, allowedHistory, timing, runs } = passage.context;
  const stage: ModelStage = matter.stage === 'model.request' ? 'model.request' : 'model.response';
  await passage.recordRequest();
  const terms: PermitTerms = {
    ...conversationOf(passage, matter),
    exchange: id,
    stage,
    body: digestOf(wire),
    sideCall: (await request.read()).sideCall !== null,
    items: charges.map(permitted),
  };

  const userAgent = headerValue(request.headers, 'user-agent');
  const ms = timeToAnswer(timing.askMs, { stage, userAgent, elapsedMs: passage.elapsedMs, keptAlive });
  const refusal = downstream.left ? 'abandoned' : (questions.refusal(terms) ?? (ms === 0 ? 'no_time' : undefined));
  void ledger.writeQuestion({ stage, answer: refusal ?? 'waiting' });
  if (refusal) return refusal;

  const question: Question = {
    id,
    stage,
    agent: matter.agent,
    session: matter.session,
    repo: runs.placeOf(request.route?.run).repo,
    askedAt: new Date().toISOString(),
    expiresAt: new Date(Date.now() + ms).toISOString(),
    ...listed(matter, charges),
  };
  downstream.onLeave = (): void => questions.withdraw(id);
  const reply = await questions.ask(question, terms);
  if (reply.permit !== undefined) allowedHistory.add(reply.permit);
  // The permit is in the record before a byte is released.
  await ledger.writeQuestion({ stage, ...reply });
  return reply.answer;
}

function conversationOf({ request }: Passage, { agent, session }: Case): Conversation {
  return { agent, provider: request.route?.provider ?? '', session };
}
