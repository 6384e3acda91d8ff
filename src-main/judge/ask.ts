import type { JudgeParams, JudgeResult } from '../../plugins/sdk/protocol.ts';
import type { Finding, Item, Mode } from '../contract/exchange.ts';
import type { Manifest } from '../contract/manifest.ts';
import { Lanes } from './lanes.ts';
import { aspectOf, isOmitted, leased } from './lease.ts';
import { Memory, type Answer } from './memory.ts';

/** A verdict is recorded with every exchange that resends its items, so its size is bounded. */
export const MAX_FINDINGS = 200;
const BATCH_ITEMS = 256;
const BATCH_BYTES = 1024 * 1024;
const CLEARED: Answer = [];
const OVERFLOW: Asked = { decision: 'error', reason: 'The plugin is too far behind, and its queue is full' };

export interface Question extends Omit<JudgeParams, 'items'> {
  mode: Mode;
  items: readonly Item[];
}

export interface Asked extends JudgeResult {
  /** Every finding was known before. */
  repeat?: boolean;
  /** The plugin was not called. */
  recalled?: boolean;
}

/** Puts questions to one running plugin, and to its memory first. */
export class Asker {
  readonly #manifest: Manifest;
  readonly #call: (params: JudgeParams) => Promise<JudgeResult>;
  readonly #lanes = new Lanes();
  #memory: Memory | undefined;

  constructor(manifest: Manifest, call: (params: JudgeParams) => Promise<JudgeResult>) {
    this.#manifest = manifest;
    this.#call = call;
  }

  ask(question: Question): Promise<Asked> {
    const { mode, items } = question;
    if (this.#manifest.perItem) return this.#askPerItem(question, (this.#memory ??= new Memory()));
    return this.#admitted(mode, items, () => this.#lanes.take(mode, () => this.#send(question, items)));
  }

  async #askPerItem(question: Question, memory: Memory): Promise<Asked> {
    const { mode, stage, agent, guardrails, session, items } = question;
    const lease = this.#manifest.content;
    const scope = [stage, agent, ...guardrails].join(' ');
    const recall = (item: Item): Answer | undefined => memory.recall(scope, item.digest, aspectOf(item, lease));
    const keyOf = (item: Item): string => item.digest + aspectOf(item, lease);

    // Kept here as well as in memory, which may forget an answer before this case is over.
    const blocked = new Map<string, Answer>();
    const isKnown = (item: Item): boolean => {
      const answer = recall(item);
      if (answer?.length) blocked.set(keyOf(item), answer);
      return answer !== undefined;
    };
    const news = memory.newIn(`${scope}\n${session}`, items);
    const unknown = new Map(news.items.filter((item) => !isKnown(item)).map((item) => [keyOf(item), item]));
    const results: Asked[] = [];
    let anyNew = false;

    const askBatch = async (batch: Item[]): Promise<void> => {
      // While this waited its turn, another exchange may have brought the answers.
      const open = batch.filter((item) => !isKnown(item));
      if (open.length === 0) return;
      const result = await this.#send({ ...question, session: undefined }, open);
      results.push(result);
      const findings = Map.groupBy(result.findings ?? [], ({ item }) => item);
      anyNew ||= result.decision === 'block' && findings.size === 0;
      for (const item of open) {
        const answer = answerFor(result, findings.get(item.id), isOmitted(item, lease));
        if (answer?.length) blocked.set(keyOf(item), answer);
        if (!answer || recall(item)?.length) continue;
        anyNew ||= answer.length > 0;
        memory.remember(scope, item.digest, aspectOf(item, lease), answer);
      }
    };
    const askAll = async (): Promise<Asked> => {
      for (const batch of batches([...unknown.values()], lease)) {
        await this.#lanes.take(mode, () => askBatch(batch));
        // One failure decides an exchange that is waiting; more of them would each cost a timeout.
        if (results.filter(({ decision }) => decision === 'error').length > 1) break;
      }
      return results.find(({ decision }) => decision === 'error') ?? results.at(-1) ?? { decision: 'allow' };
    };
    const otherwise = await this.#admitted(mode, unknown.size > 0 ? items : undefined, askAll);

    const block = results.find(({ decision }) => decision === 'block');
    const recalled = results.length === 0 && otherwise !== OVERFLOW;
    if (!block && blocked.size === 0) {
      if (otherwise.decision === 'allow' && !news.items.some((item) => isOmitted(item, lease))) news.noteCleared();
      return { ...otherwise, recalled };
    }
    const findings = news.items.flatMap(
      (item) => blocked.get(keyOf(item))?.map((finding) => ({ ...finding, item: item.id })) ?? [],
    );
    return { decision: 'block', reason: block?.reason ?? findings[0]?.reason, findings, repeat: !anyNew, recalled };
  }

  /** Observed work holds its items in memory while it waits, so it must fit the queue. */
  async #admitted(mode: Mode, waiting: readonly Item[] | undefined, work: () => Promise<Asked>): Promise<Asked> {
    if (mode === 'enforce' || !waiting) return work();
    const release = this.#lanes.admit(waiting.reduce((sum, { size }) => sum + size, 0));
    return release ? work().finally(release) : OVERFLOW;
  }

  async #send({ stage, agent, guardrails, session }: Question, items: readonly Item[]): Promise<JudgeResult> {
    const lease = this.#manifest.content;
    const result = await this.#call({
      stage,
      agent,
      guardrails,
      session,
      items: items.map((item) => leased(item, lease)),
    });
    if (!result.findings) return result;
    // A finding about some other item is dropped, but a block stands: under `failMode: open` an error would let it pass.
    const handed = new Set(items.map(({ id }) => id));
    return { ...result, findings: result.findings.filter(({ item }) => handed.has(item)) };
  }
}

/** An allow clears every item that it saw, a block marks only those in its findings, and an error says nothing. */
function answerFor(
  { decision, reason }: JudgeResult,
  findings: Finding[] | undefined,
  omitted: boolean,
): Answer | undefined {
  if (decision === 'allow') return omitted ? undefined : CLEARED;
  if (decision === 'error') return undefined;
  return findings
    ?.slice(0, MAX_FINDINGS)
    .map(({ item: _position, ...finding }) => ({ ...finding, reason: finding.reason ?? reason }));
}

function* batches(items: readonly Item[], lease: Manifest['content']): Generator<Item[]> {
  let batch: Item[] = [];
  let bytes = 0;
  for (const item of items) {
    const size = lease.lease === 'digests' || isOmitted(item, lease) ? 0 : item.size;
    if (batch.length === BATCH_ITEMS || (batch.length > 0 && bytes + size > BATCH_BYTES)) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(item);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
