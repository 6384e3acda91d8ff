import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { GatehouseError } from '../../src-main/contract/errors.ts';
import { FILTER_FIELDS, parseFilter, parseSince } from '../../src-main/contract/filter.ts';
import { fuzzing } from '../faults/seed.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

const anyFilter = fc.string({
  unit: fc.constantFrom(...'-:" \n*()\'%_\0é😀a1'.split(/(?:)/u), 'agent:', 'since:', 'NEAR', 'OR'),
});

test('terms that are written out are read back', async () => {
  const term = fc.record({
    field: fc.constantFrom(...FILTER_FIELDS, 'text' as const),
    value: fc.string({ minLength: 1, unit: 'grapheme' }).filter((value) => !value.includes('"')),
    negated: fc.boolean(),
  });
  await fc.assert(
    fc.property(fc.array(term), (terms) => {
      const written = terms.map(
        ({ field, value, negated }) => `${negated ? '-' : ''}${field === 'text' ? '' : `${field}:`}"${value}"`,
      );
      expect(parseFilter(written.join('  '))).toEqual(terms);
    }),
    fuzzing(100),
  );
});

test('a prefix that is no field is part of a word, and an open quote runs to the end', () => {
  expect(parseFilter('https://example.com AGENT:codex "two words').map(({ field, value }) => [field, value])).toEqual([
    ['text', 'https://example.com'],
    ['agent', 'codex'],
    ['text', 'two words'],
  ]);
});

test('since: takes spans and dates', () => {
  expect(parseSince('1.5H', 10_000_000)).toBe(10_000_000 - 5_400_000);
  expect(parseSince('2027-01-31', 0)).toBe(new Date(2027, 0, 31).getTime());
  expect(() => parseSince('yesterday', 0)).toThrow('such as 30m');
});

test('filters narrow the log', async () => {
  const gatehouse = await startGatehouse({
    script: ({ index }) =>
      [{ tool: { name: 'Bash', args: { command: 'cd src\nmake clean' } } }, { text: 'All tidy' }, { status: 529 }][
        index
      ],
  });
  await pinProbe(gatehouse, { manifest: { guardrails: [{ id: 'menu', title: 'Menu', default: true }] }, armed: true });
  const opening = { role: 'user', content: 'Please tidy the Café project' };
  const headers = { 'x-claude-code-session-id': 'abc-123' };
  await gatehouse.send(prompt('', { messages: [opening] }), { headers });
  await gatehouse.send(
    prompt('', { messages: [opening, { role: 'assistant', content: 'Sure' }, { role: 'user', content: 'Go on' }] }),
    { headers },
  );
  await gatehouse.send(prompt('Busy?', { model: 'other-model' }), { path: '/codex/anthropic/v1/messages' });
  await gatehouse.send(prompt(FORBIDDEN));

  const ids = (await gatehouse.log()).map(({ id }) => id);
  const matches = async (filter: string) => (await gatehouse.log(filter)).map(({ id }) => ids.indexOf(id));
  const expected = {
    'agent:codex': [2],
    '-agent:codex session:abc': [0, 1],
    '-session:abc': [2, 3],
    'model:OTHER': [2],
    'tool:bash': [0],
    'verdict:block': [3],
    'verdict:allow': [0, 1, 2],
    'guardrail:menu': [3],
    'guardrail:probe/menu': [3],
    'stage:model.response': [0, 1],
    'status:5xx': [2],
    'status:stopped': [3],
    'since:1h': [0, 1, 2, 3],
    'since:2999-01-01': [],
    'repo:x': [],
    // Found where it came in, and not in each later request that resent it.
    cafe: [0],
    tidy: [0, 1],
    '"all tidy"': [1],
    '"tidy all"': [],
    'tidy -"make clean"': [1],
  };
  for (const [filter, indexes] of Object.entries(expected))
    expect([filter, await matches(filter)]).toEqual([filter, indexes]);

  await gatehouse.kill();
  rmSync(join(gatehouse.home, 'record', 'search-1.db'));
  await gatehouse.restart();
  expect(await matches('tidy')).toEqual([0, 1]);
});

test('any filter gives a list, or an error that names what is wrong with it', async () => {
  const gatehouse = await startGatehouse();
  await gatehouse.send(prompt('Hello'));
  await fc.assert(
    fc.property(anyFilter, async (filter) => {
      const outcome = await gatehouse.client.exchanges({ filter }).catch((error: GatehouseError) => error.code);
      expect(Array.isArray(outcome) ? 'list' : outcome).toBeOneOf(['list', 'invalid']);
    }),
    fuzzing(150),
  );
  await expect(gatehouse.client.exchanges({ filter: 'verdict:maybe' })).rejects.toThrow('verdict: takes one of');
});
