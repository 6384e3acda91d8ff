import { standingVerdicts, type Asked, type ExchangeSummary, type Seat, type Standing } from '../contract/exchange.ts';
import type { ExchangeEntry, RequestEntry, ResponseEntry } from './entries.ts';

/** Folds an exchange's entries, oldest first. The live feed, the index and `verify` all go through here. */
export function summarize(entries: readonly ExchangeEntry[]): ExchangeSummary | undefined {
  const request = entries.find((entry): entry is RequestEntry => entry.type === 'request');
  if (!request) return undefined;
  const response = entries.find((entry): entry is ResponseEntry => entry.type === 'response');
  const verdicts = entries.flatMap((entry) => entry.verdicts).toSorted((a, b) => a.stage.localeCompare(b.stage));
  const answered = ({ stage, plugin }: Seat): boolean =>
    verdicts.some((each) => each.stage === stage && each.plugin === plugin);
  const summary: ExchangeSummary = {
    id: request.id,
    gate: request.gate,
    seq: request.exchange,
    at: request.at,
    agent: request.agent,
    session: request.session,
    subagent: request.subagent,
    sideCall: request.sideCall,
    run: request.run,
    repo: request.repo,
    branch: request.branch,
    provider: request.provider,
    method: request.method,
    path: request.path,
    model: request.model,
    status: response?.status ?? null,
    outcome: response?.outcome ?? 'pending',
    standing: 'not_asked',
    verdicts,
    awaiting: entries.flatMap((entry) => entry.awaiting).filter((seat) => !answered(seat)),
    tools: response?.tools ?? [],
    headline: withinRepo(response?.headline ?? request.headline, request.repo),
    cause: request.cause ? { kind: request.cause, headline: withinRepo(request.headline, request.repo) } : null,
    usage: response?.usage ?? null,
    requestBytes: request.requestBytes,
    responseBytes: response?.responseBytes ?? null,
    durationMs: response?.durationMs ?? null,
    problem: [request.problem, response?.problem].filter(Boolean).join(' ') || null,
    stopMessage: response?.stopMessage ?? null,
  };
  if (entries.some((entry) => 'question' in entry)) summary.questions = questionsIn(entries, response !== undefined);
  summary.standing = standingOf(summary);
  return summary;
}

/** The last word at each stage. A question that outlived its exchange was cut off by a crash. */
function questionsIn(entries: readonly ExchangeEntry[], isOver: boolean): Asked[] {
  const asked = entries.flatMap((entry) => (entry.type === 'verdicts' ? (entry.question ?? []) : []));
  return [...new Map(asked.map(({ stage, answer }) => [stage, answer]))].map(([stage, answer]) => ({
    stage,
    answer: isOver && answer === 'waiting' ? 'abandoned' : answer,
  }));
}

/** "Read /projects/shop/src/app.ts" becomes "Read src/app.ts". A command is left as it was given. */
function withinRepo(headline: string, repo: string | null): string {
  if (repo === null || !/^(Read|Write|Edit|List) /.test(headline)) return headline;
  return headline.replaceAll(` ${repo}/`, ' ').replaceAll(` ${repo}\\`, ' ');
}

/** The worst news wins, and "allowed" is said only once everything that will be judged has been. */
function standingOf(summary: ExchangeSummary): Standing {
  const { awaiting, outcome, questions } = summary;
  const verdicts = questions ? standingVerdicts(summary) : summary.verdicts;
  const blocks = verdicts.filter(({ decision }) => decision === 'block');
  const errors = verdicts.filter(({ decision }) => decision === 'error');
  const stoppedUnjudged = outcome === 'stopped' && errors.some(({ mode }) => mode === 'enforce');
  if (questions?.some(({ answer }) => answer === 'waiting')) return 'waiting';
  // Until it is stopped, a block may yet become a question.
  if (blocks.some(({ mode }) => mode === 'enforce')) return outcome === 'pending' ? 'judging' : 'blocked';
  if (verdicts.length < summary.verdicts.length && !stoppedUnjudged) return 'allowed_once';
  if (blocks.length > 0 && !stoppedUnjudged) return 'would_block';
  if (errors.length > 0) return 'unjudged';
  if (awaiting.length > 0 || (outcome === 'pending' && verdicts.length > 0)) return 'judging';
  if (!verdicts.some(({ decision }) => decision === 'allow')) return 'not_asked';
  return outcome === 'interrupted' ? 'unjudged' : 'allowed';
}
