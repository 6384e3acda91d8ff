import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseFilter } from '../../src-main/contract/filter.ts';
import { accept, suggest, typingIn } from '../../src-renderer/feed/suggestions.ts';

test('an accepted suggestion keeps the earlier terms, and means the value that was offered', async () => {
  const earlier = fc.array(fc.constantFrom('word', '"two words"', '-agent:codex', 'repo:"my shop"'));
  const value = fc.string({ minLength: 2, unit: fc.constantFrom(...'ab :-/é'.split('')) });
  await fc.assert(
    fc.property(earlier, fc.boolean(), value, (terms, negated, repo) => {
      const typing = typingIn([...terms, `${negated ? '-' : ''}repo:"${repo[0]}`].join(' '));
      const [offer] = suggest(typing, [{ value: repo, count: 1 }]);
      expect(parseFilter(accept(typing, offer))).toEqual([
        ...parseFilter(terms.join(' ')),
        { field: 'repo', value: repo, negated },
      ]);
    }),
    { seed: 1 },
  );
});

test('nothing is offered inside a phrase, or for a value that is whole', () => {
  expect(suggest(typingIn('"one ag'), [])).toEqual([]);
  expect(suggest(typingIn('agent:codex'), [{ value: 'codex', count: 1 }])).toEqual([]);
  expect(suggest(typingIn('one ag'), []).map(({ term }) => term)).toEqual(['agent:']);
});
