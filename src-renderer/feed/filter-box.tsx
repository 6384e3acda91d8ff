import { Search } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { messageOf } from '../../src-main/contract/errors.ts';
import { client } from '../service/client.ts';
import { Problem } from '../ui/problem.tsx';
import { useFeed } from './feed-store.ts';
import { startFeed } from './feed-sync.ts';

const TYPING_PAUSE_MS = 200;

/** The service judges the filter. While it objects, the last good one stays in force. */
export function FilterBox(): ReactNode {
  const inForce = useFeed((feed) => feed.filter);
  const [text, setText] = useState(inForce);
  const [refusal, setRefusal] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  const wanted = text.trim();
  const problem = wanted === inForce ? null : refusal;

  useEffect(() => {
    if (wanted === inForce) return undefined;
    let current = true;
    const timer = setTimeout(() => {
      client.exchanges({ filter: wanted || undefined, limit: 1 }).then(
        () => current && startFeed(wanted),
        (error: unknown) => current && setRefusal(messageOf(error)),
      );
    }, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [wanted, inForce]);

  useEffect(() => {
    function focusOnFind(event: KeyboardEvent): void {
      if (event.key !== 'f' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      input.current?.select();
    }
    addEventListener('keydown', focusOnFind);
    return () => removeEventListener('keydown', focusOnFind);
  }, []);

  return (
    <search className="filter">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label="Filter"
        aria-invalid={problem !== null}
        placeholder="Filter, such as  agent:claude  tool:Bash  since:2h"
        spellCheck={false}
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setRefusal(null);
        }}
      />
      <Problem>{problem}</Problem>
    </search>
  );
}
