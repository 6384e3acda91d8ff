import type { Decision, Finding, ItemKind, Stage } from '../../plugins/sdk/protocol.ts';

export type { Decision, Finding, ItemKind, Stage };

export type Mode = 'observe' | 'enforce';
export type ModelStage = Extract<Stage, `model.${string}`>;
export type Side = 'request' | 'response';
export type Outcome = 'pending' | 'forwarded' | 'stopped' | 'failed' | 'interrupted';
export type HeaderPairs = [name: string, value: string][];

/** One piece of a request or reply. */
export interface Item {
  /** Its position on its side of the exchange. */
  id: string;
  kind: ItemKind;
  digest: string;
  size: number;
  text: string;
  name?: string | undefined;
  path?: string | undefined;
  /** For what a push brings in. */
  commit?: string | undefined;
  /** Links a call to its later copy and its result. */
  callId?: string | undefined;
  /** Counts the user's prompts from 1. Absent for the system prompt, tool definitions and replies. */
  turn?: number | undefined;
  /** All or part of its text was erased from the record. */
  erased?: true;
}

/** Who judges, where and how. */
export interface Seat {
  stage: Stage;
  plugin: string;
  mode: Mode;
}

/** The findings of one guardrail on one item. */
export interface ViolationTag {
  /** The same on every resend of the item in its session. */
  id: string;
  /** Positions in the verdict's `findings`. None where the plugin named no item. */
  findings: number[];
  /** The reason without what it quotes, where that differs. */
  reason?: string;
}

export interface Verdict extends Seat {
  decision: Decision | 'skipped';
  reason: string;
  findings: Finding[];
  /** Every finding was already reported for an earlier exchange. */
  repeat?: true;
  /** It came from memory alone: the plugin was not called. */
  recalled?: true;
  /** On a block that is recorded. */
  violations?: ViolationTag[];
  /** Items that were over the plugin's ceiling. */
  omitted?: string[];
  /** Guardrails that are switched on, but did not run because the plan locks them. */
  notRun?: string[];
  ms: number;
}

/** All of an exchange's verdicts in one word. */
export const STANDINGS = [
  'waiting',
  'blocked',
  'allowed_once',
  'would_block',
  'unjudged',
  'judging',
  'allowed',
  'not_asked',
] as const;
export type Standing = (typeof STANDINGS)[number];

export const STANDING_LABELS: Record<Standing, string> = {
  waiting: 'waiting for you',
  blocked: 'blocked',
  allowed_once: 'allowed once by you',
  would_block: 'would block',
  unjudged: 'unjudged',
  judging: 'judging',
  allowed: 'allowed',
  not_asked: 'not asked',
};

/** What became of a block under Ask me. All but the first two stop the exchange. */
export const ANSWERS = {
  waiting: 'It is held for your answer.',
  allowed: 'You allowed it once, and that is signed.',
  denied: 'You denied it.',
  unanswered: 'You were asked and gave no answer, so it was denied.',
  abandoned: 'The question ended before you answered: the agent left, or Gatehouse stopped asking.',
  denied_before: 'It was denied a short while ago, so you were not asked again.',
  unsigned: 'It was denied, because no permit could be signed.',
  too_many: 'You were not asked, because too many questions were open.',
  no_time: 'You were not asked, because the agent would not have waited.',
} as const;
export type Answer = keyof typeof ANSWERS;

export interface Asked {
  stage: ModelStage;
  answer: Answer;
}

type WithQuestions = Pick<ExchangeSummary, 'questions'>;

export function answerAt({ questions }: WithQuestions, stage: Stage): Answer | undefined {
  return questions?.find((asked) => asked.stage === stage)?.answer;
}

/** The verdicts, without the blocks that the user overruled. */
export function standingVerdicts(exchange: WithQuestions & Pick<ExchangeSummary, 'verdicts'>): Verdict[] {
  return exchange.verdicts.filter(
    ({ stage, mode, decision }) =>
      mode !== 'enforce' || decision !== 'block' || answerAt(exchange, stage) !== 'allowed',
  );
}

/** A block that was put to the user, and not allowed, reads as denied. */
export function standingLabel({ standing, questions }: WithQuestions & Pick<ExchangeSummary, 'standing'>): string {
  const answer = standing === 'blocked' ? questions?.at(-1)?.answer : undefined;
  if (answer === 'denied') return 'denied by you';
  if (answer === 'unanswered') return 'denied: no answer';
  return answer === 'denied_before' ? 'denied again' : STANDING_LABELS[standing];
}

/** `input` excludes cached tokens, whatever the provider's own convention. */
export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

/** What Gatehouse added to an exchange in order to hold it. */
export type Addition = 'identity_encoding' | 'keep_alive';

/** A request that is no turn of the conversation. `set_up` lists models, checks health or opens a connection. */
export type SideCall = 'title' | 'token_count' | 'routing' | 'compaction' | 'set_up' | 'other';

export const SIDE_CALL_LABELS: Record<SideCall, string> = {
  title: 'title',
  token_count: 'token count',
  routing: 'routing',
  compaction: 'compaction',
  set_up: 'set-up',
  other: 'side call',
};

export interface Subagent {
  id: string;
  /** The subagent that started it, or `null` for the session's own conversation. */
  parent: string | null;
}

export interface ExchangeSummary {
  id: string;
  /** Where it passed. Only `model` exchanges have a provider, method, path and status. */
  gate: 'model' | 'spawn.handoff' | 'bridge.ingress';
  /** Rises with arrival; the cursor for paging. */
  seq: number;
  /** ISO 8601. */
  at: string;
  agent: string;
  session: string | null;
  subagent: Subagent | null;
  sideCall: SideCall | null;
  /** The launch of `gatehouse run`, which a hand-off shares with its agent's traffic. */
  run: string | null;
  /** The git working tree of that launch, or outside one its folder. */
  repo: string | null;
  branch: string | null;
  provider: string;
  method: string;
  /** Path and query as sent upstream, without credentials. */
  path: string;
  model: string | null;
  /** The HTTP status that the agent got. */
  status: number | null;
  outcome: Outcome;
  standing: Standing;
  verdicts: Verdict[];
  /** Verdicts that have not come yet. */
  awaiting: Seat[];
  /** Under Ask me, one for each stage at which it was blocked. */
  questions?: Asked[] | undefined;
  /** The tools that the reply calls. */
  tools: string[];
  /** One line on what happened, such as "Bash: npm test". Untrusted text. */
  headline: string;
  /** What the request brought: a prompt, or the results of calls, as in "Read src/app.ts, 14 KB". Untrusted text. */
  cause: { kind: 'prompt' | 'result'; headline: string } | null;
  usage: Usage | null;
  requestBytes: number;
  responseBytes: number | null;
  durationMs: number | null;
  /** Why it failed or could not be read. */
  problem: string | null;
  /** What the agent was told in place of the provider's reply. */
  stopMessage: string | null;
}

export interface MessageDetail {
  headers: HeaderPairs;
  /** Of the decoded body. */
  size: number;
  /** Of the bytes as they were on the wire. */
  wireDigest: string;
  /** The body is not as it was sent. Size and digest are those of what is left. */
  erased?: 'some' | 'all' | undefined;
  items: Item[];
}

export interface ExchangeDetail extends ExchangeSummary {
  upstream: string | null;
  /** The act in force when the exchange arrived; 0 before the first. */
  act: number;
  additions: Addition[];
  request: MessageDetail;
  /** The provider's reply, whether or not the agent got it. */
  response: (MessageDetail & { status: number }) | null;
}
