import { GatehouseError } from '../contract/errors.ts';
import type { ExchangeSummary } from '../contract/exchange.ts';
import type { BundleFacts, ExportPreview } from '../contract/export.ts';
import { NO_SESSION, parseFilter } from '../contract/filter.ts';
import type { Recorder } from '../record/recorder.ts';

const PAGE = 500;

export interface Selection extends Pick<BundleFacts, 'scope'> {
  /** The `seq` of each exchange, oldest first, by session. */
  sessions: number[][];
}

/** Picks the exchanges that `log` would list, and tells what is known to be in them. */
export async function select(
  recorder: Pick<Recorder, 'query'>,
  filter: string,
): Promise<{ selection: Selection; preview: Omit<ExportPreview, 'signer'> }> {
  const picked: Pick<ExchangeSummary, 'seq' | 'session'>[] = [];
  const sessionOfRun = new Map<string | null, string | null>();
  const findings = new Map<string, number>();
  let unjudged = 0;
  for (let page: ExchangeSummary[] | undefined; !page || page.length === PAGE;) {
    page = await recorder.query('list', { filter, after: picked.at(-1)?.seq ?? 0, limit: PAGE });
    for (const exchange of page) {
      const { seq, session, run, standing, sideCall } = exchange;
      picked.push({ seq, session });
      if (run !== null && session !== run && !sessionOfRun.has(run)) sessionOfRun.set(run, session);
      const flagged = flaggedBy(exchange);
      for (const guardrail of flagged) findings.set(guardrail, (findings.get(guardrail) ?? 0) + 1);
      if (flagged.size === 0 && standing !== 'allowed' && sideCall !== 'set_up') unjudged++;
    }
  }
  if (picked.length === 0) {
    const fix = 'A session is named as `session:ID`; `gatehouse log --json` gives the ids.';
    throw new GatehouseError('not_found', `No exchange matches, so there is nothing to export. ${fix}`);
  }

  // A hand-off is recorded under its run, and goes with that run's session.
  const sessions = Map.groupBy(picked, ({ session }) => sessionOfRun.get(session) ?? session);
  const [only] = sessions.size === 1 ? sessions.keys() : [];
  const [term, ...otherTerms] = parseFilter(filter);
  const namesSession = term?.field === 'session' && !term.negated && term.value !== NO_SESSION;
  const day = new Date(picked[0]?.seq ?? 0).toISOString().slice(0, 10);
  return {
    selection: {
      scope: only && namesSession && otherTerms.length === 0 ? 'session' : 'selection',
      sessions: [...sessions.values()].map((group) => group.map(({ seq }) => seq)),
    },
    preview: {
      exchanges: picked.length,
      sessions: sessions.size,
      // An agent names its session, and could put a path in the name.
      name: ['gatehouse', day, only?.replace(/[^a-z\d]/gi, '').slice(0, 8)].filter(Boolean).join('-'),
      findings: [...findings].map(([guardrail, exchanges]) => ({ guardrail, exchanges })),
      unjudged,
    },
  };
}

/** Repeats count too: the exchange that first reported a finding may be outside the selection. */
function flaggedBy({ verdicts }: ExchangeSummary): Set<string> {
  return new Set(
    verdicts.flatMap(({ plugin, decision, findings }) => {
      if (findings.length === 0) return decision === 'block' ? [plugin] : [];
      return findings.map(({ guardrail }) => (guardrail === undefined ? plugin : `${plugin}/${guardrail}`));
    }),
  );
}
