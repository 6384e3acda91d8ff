import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide-react';
import { useCallback, useRef, useState, type ReactNode } from 'react';
import { STEPS_PER_PAGE, type LaterResults, type Part, type StepPage } from '../../src-main/contract/insight.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { select } from '../shell/navigation.ts';
import { Problem } from '../ui/problem.tsx';
import { ItemView } from './item-view.tsx';
import './steps.css';

interface Props {
  exchange: string;
  part: Part;
  /** The first page, where it came with the exchange. */
  first?: StepPage;
  later?: LaterResults | null | undefined;
}

/** One part of an exchange, a page at a time, with each call above its result. */
export function StepList({ exchange, part, first, later }: Props): ReactNode {
  const [page, setPage] = useState(0);
  const top = useRef<HTMLDivElement>(null);
  const atHand = page === 0 && first !== undefined;
  const load = useCallback(
    async () => (atHand ? undefined : client.insight.steps(exchange, part, page)),
    [exchange, part, page, atHand],
  );
  const { value, problem } = useFetched(load);
  const shown = atHand ? first : (value ?? first);
  if (!shown) return <Problem>{problem}</Problem>;

  const turnTo = (next: number): void => {
    setPage(next);
    top.current?.scrollIntoView({ block: 'nearest' });
  };
  const pager = shown.total > STEPS_PER_PAGE && <Pager page={page} total={shown.total} onTurn={turnTo} />;
  const elsewhere = later && (
    <button className="link" onClick={() => select(later.exchange)}>
      sent with the next turn
    </button>
  );
  return (
    <div className="steps">
      <div ref={top}>{pager}</div>
      <Problem>{problem}</Problem>
      <div className="card">
        {shown.steps.map(({ item, results }) => (
          <ItemView key={item.id} exchange={exchange} item={item}>
            {(call) => [
              ...results.map((each) => (
                <ItemView key={each.id} exchange={exchange} item={each} answers={call} note="" />
              )),
              later?.results[item.id]?.map((each) => (
                <ItemView key={each.id} exchange={later.exchange} item={each} answers={call} note={elsewhere} />
              )),
            ]}
          </ItemView>
        ))}
      </div>
      {pager}
    </div>
  );
}

function Pager({ page, total, onTurn }: { page: number; total: number; onTurn: (page: number) => void }): ReactNode {
  const last = Math.ceil(total / STEPS_PER_PAGE) - 1;
  const targets = [
    ['First', ChevronFirst, 0],
    ['Previous', ChevronLeft, Math.max(0, page - 1)],
    ['Next', ChevronRight, Math.min(last, page + 1)],
    ['Last', ChevronLast, last],
  ] as const;
  const [from, to] = [page * STEPS_PER_PAGE + 1, Math.min(total, (page + 1) * STEPS_PER_PAGE)];
  return (
    <div className="row pager">
      <span className="muted grow">
        {from.toLocaleString()}–{to.toLocaleString()} of {total.toLocaleString()}
      </span>
      {targets.map(([name, Icon, target]) => (
        <button
          key={name}
          className="icon-button"
          aria-label={`${name} page`}
          disabled={target === page}
          onClick={() => onTurn(target)}
        >
          <Icon />
        </button>
      ))}
    </div>
  );
}
