import { label } from '../agents/session.ts';
import type { Item, Verdict } from '../contract/exchange.ts';
import { printable } from '../contract/printable.ts';
import type { Submission, SubmissionResult } from '../contract/submission.ts';
import { submittedItems } from '../dialects/submission.ts';
import type { Case } from '../judge/case.ts';
import { stoppingVerdict } from '../judge/decide.ts';
import type { ExchangeContext } from './context.ts';
import { hearArmed, hearObservers } from './hearing.ts';
import { newId } from './ids.ts';
import { Ledger } from './ledger.ts';
import { withoutQuotes } from './stop-message.ts';

const CULPRITS_NAMED = 20;

const WORDS = {
  'spawn.handoff': { what: 'hand-off', remedy: 'The agent was not started. Take that out' },
  'bridge.ingress': {
    what: 'push',
    remedy: 'Rewrite the commits without it (a later commit that removes it is not enough)',
  },
};

/**
 * Judges and records a hand-off or an ingress as the proxy does a request. `body` is the submission as it came.
 * `answer` is called once the record has it; the promise settles when the observers' verdicts are in too.
 */
export async function runSubmission(
  context: ExchangeContext,
  submission: Submission,
  body: Uint8Array,
  answer: (result: SubmissionResult) => void,
): Promise<void> {
  const { keeper, host, judge, recorder, runs, announce } = context;
  const { stage, agent, run, unreadable } = submission;
  const { policy, problem: actsProblem } = keeper;
  const releasePlugins = host.hold(policy.plugins);
  try {
    const id = newId();
    const arrived = new Date();
    const matter: Case = { policy, stage, agent, session: run ?? null, items: submittedItems(submission), unreadable };
    const ledger = new Ledger(recorder, announce);
    const armed = hearArmed(judge, ledger, matter);
    hearObservers(judge, ledger, matter);

    const place = runs.placeOf(run);
    const facts = {
      id,
      gate: stage,
      at: arrived.toISOString(),
      agent,
      run: run ?? null,
      session: matter.session,
      subagent: null,
      sideCall: null,
      repo: submission.repo?.toWellFormed() ?? place.repo,
      branch: label(submission.branch) ?? place.branch,
      provider: '',
      upstream: null,
      method: '',
      path: '',
      model: null,
      headline: label(submission.headline.replace(/\s+/g, ' ')) ?? '',
      requestBytes: body.length,
      act: keeper.acts.length,
      problem: unreadable ?? null,
    };
    ledger.writeRequest(facts, { headers: [], wire: body });

    const verdict = stoppingVerdict(await armed, policy.failMode);
    let stopMessage = verdict ? describeStop(id, stage, verdict, matter.items) : null;
    if (actsProblem !== null) stopMessage = `Gatehouse stopped this ${WORDS[stage].what}. ${actsProblem}`;
    const durationMs = Date.now() - arrived.getTime();
    await ledger.writeResponse(
      { outcome: stopMessage === null ? 'forwarded' : 'stopped', stopMessage, durationMs },
      undefined,
    );
    answer({ id, stopMessage });
    await ledger.allVerdictsIn();
  } finally {
    releasePlugins();
  }
}

function describeStop(id: string, stage: Submission['stage'], verdict: Verdict, items: readonly Item[]): string {
  const { what, remedy } = WORDS[stage];
  const { plugin, decision, findings, omitted = [] } = verdict;
  const unquoted = (reason: string): string => withoutQuotes(reason, findings, items) || 'no reason was given';
  const culprits =
    decision === 'block'
      ? findings
      : omitted.map((item) => ({ item, guardrail: undefined, reason: 'too large to judge' }));
  const lines = culprits.slice(0, CULPRITS_NAMED).map(({ item, guardrail, reason = verdict.reason }) => {
    const { kind, path, commit } = items[Number(item)] ?? {};
    const where = [commit && `commit ${commit.slice(0, 12)}`, path ?? `the ${kind}`].filter(Boolean).join(', ');
    return printable(`  ${where}: ${unquoted(reason)}${guardrail === undefined ? '' : ` (${plugin}/${guardrail})`}`);
  });
  if (culprits.length > lines.length) lines.push(`  and ${culprits.length - lines.length} more`);

  const opening = decision === 'block' ? `blocked this ${what}` : `stopped this ${what} because it could not be judged`;
  const wayOut =
    lines.length > 0 ? `${remedy}, or run \`gatehouse allow ${id}\`.` : `For details, run \`gatehouse show ${id}\`.`;
  return [`Gatehouse ${opening} (${plugin}): ${unquoted(verdict.reason)}.`, ...lines, `${wayOut} Exchange ${id}.`].join(
    '\n',
  );
}
