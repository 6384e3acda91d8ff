import { LRUCache } from 'lru-cache';
import { objector, questionTitle, type Question } from '../contract/asking.ts';
import { GatehouseError } from '../contract/errors.ts';
import type { Answer } from '../contract/exchange.ts';
import type { Approval } from '../policy/approval.ts';
import type { ApprovalRequest } from '../policy/approver.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { ActKey } from '../signing/act-key.ts';
import { conversationKey } from './allowed-history.ts';
import { signPermit, type PermitTerms } from './permit.ts';

/** Each holds a body in memory, and nobody answers more in the time that there is. */
const MOST_OPEN = 8;
/** How long the same item is denied without a question. Whoever was away may want to be asked again sooner. */
const QUIET_MS: Partial<Record<Answer, number>> = { denied: 600_000, unanswered: 60_000 };

export interface Reply {
  answer: Answer;
  /** Signed, and only with `allowed`. */
  permit?: string;
}

interface Open {
  question: Question;
  terms: PermitTerms;
  /** Requests that bring the same items at once, as a turn and its title do, are one question. */
  subject: string;
  ended: AbortController;
  resolve: (reply: Reply) => void;
}

interface Options {
  keeper: PolicyKeeper;
  key: ActKey;
  approval: Approval;
  onChange: () => void;
}

/** The open questions. Every way in which one can end denies it, but for a permit that is signed in time. */
export class Questions {
  readonly #options: Options;
  readonly #open = new Map<string, Open>();
  readonly #quiet = new LRUCache<string, true>({ max: 5000 });
  #closed = false;

  constructor(options: Options) {
    this.#options = options;
    options.keeper.on('change', () => {
      if (!options.keeper.policy.askMe) this.#endAll();
    });
  }

  /** Oldest first. */
  list(): Question[] {
    const subjects = Map.groupBy(this.#open.values(), ({ subject }) => subject);
    return [...subjects.values()].flatMap(([first]) => first?.question ?? []);
  }

  /** Why the user is not to be asked about this, if so. */
  refusal(terms: PermitTerms): Answer | undefined {
    const { keeper, key } = this.#options;
    if (this.#closed || !keeper.policy.askMe) return 'abandoned';
    if (marksOf(terms).some((mark) => this.#quiet.has(mark))) return 'denied_before';
    if (key.status.state === 'unavailable') return 'unsigned';
    return this.#open.size >= MOST_OPEN ? 'too_many' : undefined;
  }

  ask(question: Question, terms: PermitTerms): Promise<Reply> {
    const { promise, resolve } = Promise.withResolvers<Reply>();
    const subject = terms.stage === 'model.request' ? marksOf(terms).toSorted().join() : question.id;
    const open = { question, terms, subject, ended: new AbortController(), resolve };
    this.#open.set(question.id, open);
    const timer = setTimeout(() => this.#endAlike(open, 'unanswered'), Date.parse(question.expiresAt) - Date.now());
    this.#options.onChange();
    return promise.finally(() => clearTimeout(timer));
  }

  /** The agent has left. */
  withdraw(id: string): void {
    const open = this.#open.get(id);
    if (open) this.#end(open, { answer: 'abandoned' });
  }

  deny(id: string): void {
    this.#endAlike(this.#find(id), 'denied');
  }

  /** A wrong passphrase or a dialog that is declined leaves the question open. */
  async allow(id: string, passphrase: string | undefined): Promise<void> {
    const { keeper, key, approval } = this.#options;
    const open = this.#find(id);
    const privateKey = await key.unlock(key.status.state === 'ready' ? undefined : passphrase);
    // Once the question has ended, that is the news, whatever became of its approval.
    await approval.demand(approvalOf(open), passphrase).finally(() => this.#find(id));
    try {
      keeper.verifiedPolicy();
      for (const each of this.#alike(open))
        this.#end(each, { answer: 'allowed', permit: signPermit(privateKey, each.terms) });
    } finally {
      this.#endAlike(open, 'unsigned');
    }
  }

  close(): void {
    this.#closed = true;
    this.#endAll();
  }

  #find(id: string): Open {
    const open = this.#open.get(id);
    // Timers stand still while a laptop sleeps.
    if (open && Date.now() >= Date.parse(open.question.expiresAt)) this.#endAlike(open, 'unanswered');
    else if (open) return open;
    throw new GatehouseError(
      'not_found',
      `Exchange ${id} is not waiting for an answer, so this one changes nothing. See \`gatehouse show ${id}\`.`,
    );
  }

  #alike({ subject }: Open): Open[] {
    return [...this.#open.values()].filter((each) => each.subject === subject);
  }

  #endAlike(open: Open, answer: Answer): void {
    for (const each of this.#alike(open)) this.#end(each, { answer });
  }

  #endAll(): void {
    for (const open of this.#open.values()) this.#end(open, { answer: 'abandoned' });
  }

  #end({ question, terms, ended, resolve }: Open, reply: Reply): void {
    this.#open.delete(question.id);
    const ttl = QUIET_MS[reply.answer];
    if (ttl !== undefined) for (const mark of marksOf(terms)) this.#quiet.set(mark, true, { ttl });
    resolve(reply);
    ended.abort();
    this.#options.onChange();
  }
}

function marksOf(terms: PermitTerms): string[] {
  return terms.items.map(({ fingerprint }) => `${conversationKey(terms)} ${terms.stage} ${fingerprint}`);
}

function approvalOf({ question, ended }: Open): ApprovalRequest {
  const { id, items, unlisted } = question;
  const loosenings = items.flatMap(({ headline, objections: [first] }) =>
    first ? [`“${headline}”`, `${objector(first)} blocks that: ${first.reason}`] : [`With it goes “${headline}”`],
  );
  if (unlisted > 0) loosenings.push(`And ${unlisted} more items.`);
  return { title: questionTitle(question), summary: `Allow exchange ${id} once`, loosenings, signal: ended.signal };
}
