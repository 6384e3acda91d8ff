// Fills a home with the record's own code. Through the proxy, this would take half an hour.
import type { Stage, Verdict } from '../../src-main/contract/exchange.ts';
import { anthropic } from '../../src-main/dialects/anthropic/dialect.ts';
import { requestCause, requestHeadline } from '../../src-main/dialects/headline.ts';
import { readReply } from '../../src-main/dialects/reply-reader.ts';
import { newId } from '../../src-main/exchange/ids.ts';
import { factsOfRead } from '../../src-main/exchange/reply.ts';
import type { Home } from '../../src-main/home/paths.ts';
import { bareResponse, type RequestEntry, type ResponseEntry, type Write } from '../../src-main/record/entries.ts';
import { Queries } from '../../src-main/record/queries.ts';
import { Store } from '../../src-main/record/store.ts';
import { openUnattendedKey } from '../../src-main/signing/key-file.ts';
import { MODEL } from '../reply.ts';
import { pick, traffic, type Exchange } from './conversations.ts';

export const STORED = 'stored';
const PATH = '/v1/messages';
const APART_MS = 20_000;
const PER_COMMIT = 500;

export function seed(home: Home, exchanges: number, { mostResult = 3000, searchable = true } = {}): void {
  const store = Store.open(home.record, openUnattendedKey(home.recordKey));
  const source = traffic(STORED, mostResult);
  const began = Date.now() - exchanges * APART_MS;
  for (let n = 0; n < exchanges; n += PER_COMMIT) {
    const times = Array.from({ length: Math.min(PER_COMMIT, exchanges - n) }, (_, k) => began + (n + k) * APART_MS);
    store.append(times.flatMap((at) => writesOf(source.next().value, at)));
    store.checkpoint();
  }
  store.close();
  if (!searchable) return;

  // As the service would have, while all this arrived.
  const queries = new Queries(home);
  while (!queries.indexSome(Infinity, true));
}

function writesOf({ agent, repo, session, subagent, mark, request, events }: Exchange, at: number): Write[] {
  const { items } = anthropic.readRequest(request, PATH);
  const reply = Buffer.from(events.join(''));
  const asked: RequestEntry = {
    type: 'request',
    exchange: at,
    id: newId(),
    gate: 'model',
    at: new Date(at).toISOString(),
    agent,
    session,
    subagent: subagent === undefined ? null : { id: subagent, parent: null },
    sideCall: null,
    run: session.slice(0, 12),
    repo,
    branch: 'main',
    provider: 'anthropic',
    upstream: 'http://127.0.0.1/',
    method: 'POST',
    path: PATH,
    model: MODEL,
    headline: requestHeadline(items) ?? '',
    cause: requestCause(items),
    requestBytes: request.length,
    act: 0,
    problem: null,
    verdicts: [verdict('model.request', false)],
    awaiting: [],
  };
  const answered: ResponseEntry = {
    ...bareResponse(at, 'forwarded'),
    ...factsOfRead({ ...readReply(anthropic, reply), broken: undefined, mayHoldCutCall: false }),
    status: 200,
    upstreamStatus: 200,
    responseBytes: reply.length,
    durationMs: 800 + pick(mark, 9000),
    verdicts: [verdict('model.response', pick(`${mark} verdict`, 200) === 0)],
  };
  return [
    { entry: asked, message: { headers: [['content-type', 'application/json']], wire: request } },
    { entry: answered, message: { headers: [['content-type', 'text/event-stream']], wire: reply } },
  ];
}

function verdict(stage: Stage, blocks: boolean): Verdict {
  const decision = blocks ? 'block' : 'allow';
  return { stage, plugin: 'block-phrase', mode: 'observe', decision, reason: '', findings: [], ms: 1 };
}
