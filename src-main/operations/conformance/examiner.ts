import type { JudgeParams, JudgeResult } from '../../../plugins/sdk/protocol.ts';
import type { Item, Stage, Verdict } from '../../contract/exchange.ts';
import type { Manifest } from '../../contract/manifest.ts';
import { leased } from '../../judge/lease.ts';
import type { Trial } from '../trial.ts';
import { fixFor, type Problem } from './report.ts';

const AGENT = 'plugin-test';

export interface Call {
  params: JudgeParams;
  items: Item[];
  result: JudgeResult;
}

/** Puts calls to the plugin, and keeps them for the checks that look back over every answer. */
export class Examiner {
  readonly manifest: Manifest;
  readonly calls: Call[] = [];
  /** It answers `error` even to ordinary text, as one whose server is not set up does. */
  declinesAll = false;
  readonly #trial: Trial;
  readonly #guardrails: string[];
  #nextId = 10;

  constructor(trial: Trial) {
    this.#trial = trial;
    this.manifest = trial.pin.manifest;
    this.#guardrails = this.manifest.guardrails.map(({ id }) => id);
  }

  /** As traffic is judged, with every guardrail on. */
  verdict(stage: Stage, items: Item[]): Promise<Verdict> {
    return this.#trial.verdict({ stage, agent: AGENT, guardrails: this.#guardrails, items: this.#numbered(items) });
  }

  /** Through the host alone, because the judge would answer from memory, and drop findings that are wrong. */
  async ask(stage: Stage, given: Item[], guardrails = this.#guardrails): Promise<Call> {
    const items = this.#numbered(given);
    const params = { stage, agent: AGENT, guardrails, items: items.map((item) => leased(item, this.manifest.content)) };
    const call = { params, items, result: await this.#trial.runner.judge(params) };
    this.calls.push(call);
    return call;
  }

  /** An answer of `error` is in order for an item that it could not see. A crash or a throw never is. */
  problemsWith({ params, result }: Call, what: string, fix: string): Problem[] {
    const mayDecline = this.declinesAll || params.items.some(({ omitted }) => omitted);
    if (result.decision !== 'error' || (mayDecline && !isBreakdown(result))) return [];
    const cause = result.reason ?? 'it answered "error"';
    return [{ seen: `Given ${what} at ${params.stage}: ${cause}`, fix: fixFor(cause, fix) }];
  }

  /** No two items share an id, and none is its place in the call, so a finding that mixes them up shows. */
  #numbered(items: Item[]): Item[] {
    return items.map((item) => ({ ...item, id: String(this.#nextId++) }));
  }
}

/** The host's own words, for a plugin that gave no result at all. */
export function isBreakdown({ reason }: Pick<JudgeResult, 'reason'>): boolean {
  return reason?.startsWith('The plugin failed:') ?? false;
}
