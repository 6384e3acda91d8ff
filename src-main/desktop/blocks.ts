import { LRUCache } from 'lru-cache';
import { rewindAdvice } from '../agents/rewind.ts';
import { PROTECTION_TEST_AGENT } from '../contract/asking.ts';
import { ANSWERS, answerAt, standingVerdicts } from '../contract/exchange.ts';
import type { Answer, ExchangeSummary, Verdict } from '../contract/exchange.ts';

const MOST_RECENT = 5;
/** The same stop again within this time is the agent retrying. */
const RETRY_WINDOW_MS = 60_000;
const STOPPED: Record<Verdict['stage'], string> = {
  'model.request': 'the request',
  'model.response': 'the reply',
  'spawn.handoff': 'the hand-off',
  'bridge.ingress': 'the commits',
};

export interface Block {
  exchange: string;
  at: string;
  /** Such as "Blocked claude: destructive command". It has no recorded text, since a lock screen may show it. */
  title: string;
  /** What was stopped and how to go on. It is short, since desktops cut a notification after a few lines. */
  message: string;
  /** The user denied it, and so needs no telling. */
  known: boolean;
}

/** Tells new blocks from resent history and retries, and keeps the latest few. */
export class Blocks {
  /** Newest first. */
  recent: Block[] = [];
  readonly #exchanges = new LRUCache<string, true>({ max: 1000 });
  readonly #lastSeen = new LRUCache<string, number>({ max: 1000 });

  /** Gives the block, if this exchange is a new one. */
  note(exchange: ExchangeSummary): Block | undefined {
    if (exchange.outcome !== 'stopped' || this.#exchanges.has(exchange.id)) return undefined;
    const cause = causeOf(exchange);
    if (!cause || exchange.agent === PROTECTION_TEST_AGENT) return undefined;
    this.#exchanges.set(exchange.id, true);

    const { id, at, agent, session, headline } = exchange;
    // A failing plugin stops everything, which is one piece of news.
    const content = cause.decision === 'block' ? [session, headline, cause.stage, cause.findings] : [];
    const key = JSON.stringify([agent, cause.plugin, cause.reason, ...content]);
    const sinceLast = Date.parse(at) - (this.#lastSeen.get(key) ?? 0);
    this.#lastSeen.set(key, Date.parse(at));
    if (sinceLast < RETRY_WINDOW_MS) return undefined;

    const answer = answerAt(exchange, cause.stage);
    const known = answer === 'denied' || answer === 'denied_before';
    const block = { exchange: id, at, title: titleOf(agent, cause), message: adviceOn(agent, cause, answer), known };
    this.recent = [block, ...this.recent].toSorted((a, b) => b.at.localeCompare(a.at)).slice(0, MOST_RECENT);
    return block;
  }
}

function causeOf(exchange: ExchangeSummary): Verdict | undefined {
  const armed = standingVerdicts(exchange).filter(({ mode }) => mode === 'enforce');
  const blocks = armed.filter(({ decision }) => decision === 'block');
  return blocks.length > 0
    ? blocks.find(({ repeat, stage }) => !repeat || answerAt(exchange, stage) === 'unanswered')
    : armed.find(({ decision }) => decision === 'error');
}

function titleOf(agent: string, { decision, plugin, findings }: Verdict): string {
  if (decision === 'error') return `Stopped ${agent}: ${plugin} could not judge`;
  const guardrail = /^[\w.-]{1,64}$/.exec(findings[0]?.guardrail ?? '')?.[0];
  return `Blocked ${agent}: ${guardrail?.replaceAll('_', ' ') ?? plugin}`;
}

function adviceOn(agent: string, { decision, plugin, stage, findings }: Verdict, answer: Answer | undefined): string {
  if (decision === 'error') return `Gatehouse stopped ${STOPPED[stage]} unjudged. Click to see why.`;
  return [
    `${plugin} stopped ${STOPPED[stage]}.`,
    answer && ANSWERS[answer],
    stage === 'model.request' && `To go on, ${rewindAdvice(agent)}.`,
    findings.length > 0 ? 'Click to see why, or to allow it.' : 'Click to see why.',
  ]
    .filter(Boolean)
    .join(' ');
}
