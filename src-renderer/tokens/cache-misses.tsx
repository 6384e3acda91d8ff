import { useCallback, useState, type ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import type { CallTokens, MissCause } from '../../src-main/contract/insight.ts';
import { ChangeView, nameOf } from '../exchange/changes-view.tsx';
import { Section } from '../exchange/section.tsx';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { select } from '../shell/navigation.ts';
import { Fold } from '../ui/fold.tsx';
import { formatDuration, formatWhen } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';
import { formatCount } from './figures.ts';

/** Each cause takes two whole requests to find, so only those in view are asked for. */
const MISSES_AT_A_TIME = 5;

type Miss = CallTokens & NonNullable<CallTokens['miss']>;

export function CacheMisses({ calls }: { calls: CallTokens[] }): ReactNode {
  const [shown, setShown] = useState(MISSES_AT_A_TIME);
  const misses = calls.flatMap((call): Miss[] => (call.miss ? [{ ...call, ...call.miss }] : [])).toReversed();
  if (misses.length === 0) return null;
  const tokens = misses.reduce((sum, miss) => sum + miss.tokens, 0);
  return (
    <Section
      title="Cache misses"
      note={`${formatCount(tokens)} tokens paid for again, in ${plural(misses.length, 'call')}`}
    >
      <ul className="card misses">
        {misses.slice(0, shown).map((miss) => (
          <MissView key={miss.id} miss={miss} />
        ))}
      </ul>
      {misses.length > shown && (
        <button className="link" onClick={() => setShown(shown + MISSES_AT_A_TIME)}>
          Show earlier misses ({misses.length - shown})
        </button>
      )}
    </Section>
  );
}

function MissView({ miss: { id, after, at, tokens, subagent } }: { miss: Miss }): ReactNode {
  const { value: cause, problem } = useFetched(useCallback(() => client.insight.missCause(id, after), [id, after]));
  return (
    <li className="stack">
      <div className="row footnote">
        <button className="link" title="Open this exchange" onClick={() => select(id)}>
          {formatWhen(at)}
        </button>
        <span className="muted grow">{subagent !== null && 'subagent'}</span>
        <span className="muted">{formatCount(tokens)} tokens</span>
      </div>
      <Problem>{problem}</Problem>
      {cause?.cause === 'changed' ? (
        <Fold title={explain(cause)}>
          <ChangeView change={cause.change} />
        </Fold>
      ) : (
        <p>{cause ? explain(cause) : !problem && 'Comparing with the turn before…'}</p>
      )}
    </li>
  );
}

function explain(miss: MissCause): string {
  switch (miss.cause) {
    case 'model':
      return `The model changed from ${miss.from} to ${miss.to}, and each has its own cache.`;
    case 'changed':
      return `${miss.compacted ? 'Compacted. ' : ''}First change: ${nameOf(miss.change)} was ${miss.change.how}`;
    case 'expired':
      return `Nothing changed. After ${formatDuration(miss.idleMs)} unused, the cache had most likely expired.`;
    case 'unexplained':
      return `No item changed, and only ${formatDuration(miss.idleMs)} had passed. A setting differed, or the provider dropped the cache.`;
  }
}
