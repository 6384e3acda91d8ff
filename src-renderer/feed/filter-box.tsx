import { Search } from 'lucide-react';
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Problem } from '../ui/problem.tsx';
import { useFeed } from './feed-store.ts';
import { useShortcuts } from './shortcuts.ts';
import { accept, suggest, typingIn, type Suggestion } from './suggestions.ts';
import { useAppliedFilter, useFilterValues } from './use-filter.ts';
import './filter-box.css';

export function FilterBox(): ReactNode {
  const [text, setText] = useState(useFeed.getState().filter);
  const [offering, setOffering] = useState(false);
  const [active, setActive] = useState(-1);
  const input = useRef<HTMLInputElement>(null);
  const listId = useId();

  const typing = typingIn(text);
  const values = useFilterValues(offering ? typing.field : undefined);
  // After a finished term the list would cover the rows that it found, so there it waits for a letter or Down.
  const idle = text.endsWith(' ') && typing.begun === '' && active < 0;
  const suggestions = offering && !idle ? suggest(typing, values) : [];
  const refusal = useAppliedFilter(text.trim(), offering);
  const problem = suggestions.length > 0 ? null : refusal;
  useShortcuts({ filter: () => input.current?.select() });

  function write(next: string): void {
    setText(next);
    setActive(-1);
    setOffering(next !== '');
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const chosen = suggestions[key === 'Tab' && text !== '' && !event.shiftKey ? Math.max(active, 0) : active];
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      const count = Math.max(suggestions.length, 1);
      setOffering(true);
      setActive(key === 'ArrowDown' ? (active + 1) % count : (Math.max(active, 0) + count - 1) % count);
    } else if ((key === 'Enter' || key === 'Tab') && chosen) write(accept(typing, chosen));
    else if (key === 'Escape' && suggestions.length > 0) setOffering(false);
    else if (key === 'Escape' && text !== '') write('');
    else if (key === 'Enter' || key === 'Escape') input.current?.blur();
    else return;
    event.preventDefault();
  }

  const option = (suggestion: Suggestion, index: number): ReactNode => (
    <div
      key={suggestion.term}
      id={`${listId}-${index}`}
      role="option"
      aria-selected={index === active}
      onClick={() => write(accept(typing, suggestion))}
    >
      <code className="clip">{suggestion.term}</code>
      <span className="muted">{suggestion.hint}</span>
    </div>
  );

  return (
    <search className="filter">
      <Search />
      <input
        ref={input}
        type="search"
        aria-label="Filter"
        aria-invalid={problem !== null}
        aria-autocomplete="list"
        aria-controls={suggestions.length > 0 ? listId : undefined}
        aria-activedescendant={suggestions[active] && `${listId}-${active}`}
        placeholder="Search, or filter by agent:, tool:, verdict:…"
        spellCheck={false}
        value={text}
        onChange={(event) => write(event.target.value)}
        onFocus={() => setOffering(true)}
        onBlur={() => setOffering(false)}
        onKeyDown={onKeyDown}
      />
      <kbd aria-hidden>/</kbd>
      {suggestions.length > 0 && (
        // The focus stays in the field.
        <div className="filter-offers" onMouseDown={(event) => event.preventDefault()}>
          <div id={listId} role="listbox" aria-label="Suggestions">
            {suggestions.map(option)}
          </div>
          <p className="muted">Words and &quot;phrases&quot; search. A minus leaves out. Tab completes.</p>
        </div>
      )}
      <Problem>{problem}</Problem>
    </search>
  );
}
