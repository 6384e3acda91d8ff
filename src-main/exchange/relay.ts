/** The second half of an exchange: the provider's reply on its way to the agent. */

import type { IncomingMessage } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { appeal } from '../asking/appeal.ts';
import type { Verdict } from '../contract/exchange.ts';
import { stoppingVerdict } from '../judge/decide.ts';
import type { Holding } from '../judge/select.ts';
import type { Head } from '../proxy/downstream.ts';
import { hearArmed, hearObservers, seatsAt } from './hearing.ts';
import { HeldReply } from './held-reply.ts';
import { AGENT_LEFT, type Ending, type Passage } from './passage.ts';
import {
  factsOfRead,
  factsOfReceived,
  headOf,
  readReceived,
  receiveReply,
  type ReadReply,
  type ReceivedReply,
} from './reply.ts';

export function relay(passage: Passage, upstream: IncomingMessage, holding: Holding): Promise<Ending> {
  passage.timing.firstByte = passage.elapsedMs;
  const head = headOf(upstream);
  const judged = !passage.request.isHousekeeping && head.status < 400;
  return judged && holding !== 'nothing'
    ? hold(passage, upstream, head, holding)
    : pass(passage, upstream, head, judged);
}

/** Nothing can stop this reply, so it streams through, and is read only after the agent has it. */
async function pass(passage: Passage, upstream: IncomingMessage, head: Head, judged: boolean): Promise<Ending> {
  const { downstream, policy, request } = passage;
  downstream.sendHead(head);
  const received = await receiveShown(passage, upstream, head, (chunk) => downstream.send(chunk));
  passage.timing.lastByte = passage.elapsedMs;
  const known = factsOfReceived(received);
  await passage.recordRequest();
  if (received.broken === undefined) {
    const unasked = judged ? seatsAt({ policy, stage: 'model.response' }, 'enforce', 'observe') : [];
    await passage.endEarly({ ...known, outcome: 'forwarded' }, received.message, unasked);
  }

  const read: ReadReply = judged
    ? readReceived(received, request.dialect, undefined, downstream.left)
    : { items: [], broken: received.broken, mayHoldCutCall: false };
  if (judged) await hear(passage, read);
  const facts = { ...known, ...factsOfRead(read), message: received.message };
  if (read.broken === undefined) return { ...facts, outcome: 'forwarded' };
  return downstream.left ? { ...facts, ...AGENT_LEFT } : { ...facts, outcome: 'failed', breakOff: true };
}

async function hold(passage: Passage, upstream: IncomingMessage, head: Head, holding: Holding): Promise<Ending> {
  const { downstream, policy, request, context } = passage;
  const held = new HeldReply({
    downstream,
    head,
    dialect: request.dialect,
    textIsLive: holding === 'calls',
    headInMs: context.timing.heldHeadMs - passage.elapsedMs,
    keepAliveMs: context.timing.keepAliveMs,
    onKeepAlive: () => void passage.additions.add('keep_alive'),
  });
  try {
    const received = await receiveShown(passage, upstream, head, (chunk) => held.push(chunk));
    passage.timing.lastByte = passage.elapsedMs;
    await passage.recordRequest();
    const read = readReceived(received, request.dialect, held.reader, false);
    // The facts are worked out while the plugins think.
    const [verdicts, facts] = await Promise.all([
      hear(passage, read),
      setImmediate().then(() => ({ ...factsOfReceived(received), ...factsOfRead(read) })),
    ]);
    // Not even `failMode: open` releases a call from a cut reply.
    const verdict = stoppingVerdict(verdicts, read.mayHoldCutCall ? 'closed' : policy.failMode);
    const { message } = received;
    const answer =
      verdict &&
      (await appeal(passage, {
        matter: passage.caseAt('model.response', read),
        verdicts,
        wire: message.wire,
        keptAlive: held.keepsAlive,
      }));
    if (downstream.left) return { ...facts, message, ...AGENT_LEFT };
    if (verdict && answer !== 'allowed') {
      const stopMessage = passage.stopMessage(verdict, read.items, answer);
      await held.stop(stopMessage);
      return { ...facts, message, outcome: 'stopped', stopMessage };
    }

    held.release();
    if (read.broken !== undefined) return { ...facts, message, outcome: 'failed', breakOff: true };
    await passage.endEarly({ ...facts, outcome: 'forwarded' }, message, []);
    return { ...facts, message, outcome: 'forwarded' };
  } finally {
    held.close();
  }
}

/** Leaves each chunk, once it has gone on its way, where an open window's preview can find it. */
function receiveShown(
  passage: Passage,
  upstream: IncomingMessage,
  head: Head,
  onChunk: (chunk: Buffer) => void,
): Promise<ReceivedReply> {
  const { streaming } = passage.request.dialect;
  if (!streaming) return receiveReply(upstream, head, onChunk);
  const chunks: Buffer[] = [];
  const ended = passage.context.liveReplies.follow({ exchange: passage, streaming, headers: head.headers, chunks });
  return receiveReply(upstream, head, (chunk) => {
    onChunk(chunk);
    chunks.push(chunk);
  }).finally(ended);
}

/** Gives the armed verdicts. The observers' follow in their own time. */
async function hear(passage: Passage, read: ReadReply): Promise<Verdict[]> {
  const matter = passage.caseAt('model.response', read);
  const verdicts = await hearArmed(passage.context.judge, passage.ledger, matter);
  hearObservers(passage.context.judge, passage.ledger, matter);
  return verdicts;
}
