import { Flag, FlagOff } from 'lucide-react';
import { useCallback, useState, type ReactNode } from 'react';
import type { ExchangeSummary, ViolationTag } from '../../src-main/contract/exchange.ts';
import { client } from '../service/client.ts';
import { useAction } from '../service/use-action.ts';
import { useFetched } from '../service/use-fetched.ts';
import './marks.css';

export type MarkButtonFor = (tag: ViolationTag | undefined) => ReactNode;

/** Gives the button that marks one of this exchange's violations as a false positive. */
export function useMarkButtons({ id, verdicts }: ExchangeSummary): MarkButtonFor {
  const tags = verdicts.flatMap(({ violations = [] }) => violations).length;
  const [changes, setChanges] = useState(0);
  const load = useCallback(async () => (tags > 0 ? client.figures.violations(id) : []), [id, tags]);
  const { value: violations } = useFetched(load, changes);
  const { run } = useAction();

  return (tag) => {
    if (!tag) return null;
    const marked = violations?.some((each) => each.id === tag.id && each.falsePositive) ?? false;
    const flip = async (): Promise<void> => {
      await client.figures.mark(id, { violation: tag.id, falsePositive: !marked });
      setChanges((count) => count + 1);
    };
    return (
      <button
        className="mark-button"
        data-marked={marked || undefined}
        title={marked ? 'Take the mark back' : 'Counts in Figures. It changes nothing that is enforced.'}
        onClick={() => run(flip)}
      >
        {marked ? <FlagOff /> : <Flag />}
        {marked ? 'False positive · Undo' : 'Mark false positive'}
      </button>
    );
  };
}
