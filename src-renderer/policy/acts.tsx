import { useState, type ReactNode } from 'react';
import type { Status } from '../../src-main/contract/api.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { formatDateTime, shortDigest } from '../ui/format.ts';
import { Problem } from '../ui/problem.tsx';

const ACTS_AT_A_TIME = 50;

export function Acts({ status }: { status: Status }): ReactNode {
  const { value, problem } = useFetched(client.acts, status);
  const [shown, setShown] = useState(ACTS_AT_A_TIME);
  const acts = value?.toSorted((a, b) => b.seq - a.seq) ?? [];

  return (
    <section className="stack" aria-label="Acts">
      <h2>Acts</h2>
      <p className="muted">
        Each change to the policy is signed and chained to the one before. {value?.length === 0 && 'There is none yet.'}
      </p>
      <Problem>{problem}</Problem>
      {acts.length > 0 && (
        <ol className="card acts">
          {acts.slice(0, shown).map(({ seq, at, hash, summary }) => (
            <li key={seq}>
              <span className="muted">{seq}</span>
              <span>
                {summary}{' '}
                {seq === status.act && status.actsProblem === null && <span className="in-force">in force</span>}
              </span>
              <time className="muted" dateTime={at}>
                {formatDateTime(at)}
              </time>
              <code className="muted" title={hash}>
                {shortDigest(hash)}
              </code>
            </li>
          ))}
        </ol>
      )}
      {acts.length > shown && (
        <button className="link" onClick={() => setShown(shown + ACTS_AT_A_TIME)}>
          Show older acts ({acts.length - shown})
        </button>
      )}
    </section>
  );
}
