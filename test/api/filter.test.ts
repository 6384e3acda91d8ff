import { expect, test } from 'vitest';
import { parseFilter, parseSince } from '../../src-main/contract/filter.ts';
import { prompt, startGatehouse } from '../support/gatehouse.ts';
import { exchangeOf, guardrail } from '../support/judging.ts';
import { FORBIDDEN, pinProbe } from '../support/probe.ts';

test.for([
  ['', []],
  ['  one   two ', ['text=one', 'text=two']],
  ['"one two" -"three four"', ['text=one two', '-text=three four']],
  ['-tool:Read Agent:claude', ['-tool=Read', 'agent=claude']],
  ['repo:"my project"', ['repo=my project']],
  ['https://example.test/a "agent:claude"', ['text=https://example.test/a', 'text=agent:claude']],
  ['"still typing', ['text=still typing']],
] as const)('the filter %j is parsed', ([filter, terms]) => {
  expect(parseFilter(filter).map(({ field, value, negated }) => `${negated ? '-' : ''}${field}=${value}`)).toEqual(
    terms,
  );
});

test('since: takes a span or a local date, and a field needs a value', () => {
  expect(parseSince('1.5h', 10_000_000)).toBe(4_600_000);
  expect(parseSince('2027-01-31', 0)).toBe(new Date(2027, 0, 31).getTime());
  for (const value of ['2', 'yesterday', '01/02/2027', '2027-13-01']) {
    expect(() => parseSince(value, 0)).toThrow(/such as 30m/);
  }
  expect(() => parseFilter('agent: claude')).toThrow(/needs a value/);
});

test('each field narrows, and a minus negates', async () => {
  const gatehouse = await startGatehouse({
    script: ({ raw }) =>
      raw.includes('List') ? { tool: { name: 'Bash', args: { command: 'ls' } } } : { text: 'done' },
  });
  await pinProbe(gatehouse, { manifest: { guardrails: [guardrail('fruit')] }, armed: true });
  const { run } = await gatehouse.client.startRun('a', '/projects/orchard');
  await exchangeOf(gatehouse, prompt('List the green apples'), `a~${run}`);
  await exchangeOf(gatehouse, prompt(`Apples, green and ${FORBIDDEN}`, { model: 'big-model' }), 'b');
  await exchangeOf(gatehouse, prompt('probe:crash'), 'c');

  const expected = {
    'green apples': 'ab',
    '"green apples"': 'a',
    '-apples': 'c',
    'agent:b': 'b',
    [`session:${run}`]: 'a',
    'repo:orchard': 'a',
    '-repo:orchard': 'bc',
    'model:big': 'b',
    'tool:bash': 'a',
    'verdict:block': 'b',
    'verdict:allow': 'a',
    'verdict:unjudged': 'c',
    'guardrail:fruit': 'b',
    'guardrail:probe/fruit': 'b',
    'stage:model.response': 'a',
    'status:4xx -verdict:block': 'c',
    'status:200': 'a',
    'status:stopped': 'bc',
    'since:1h': 'abc',
    '-since:1h': '',
  };
  const found = {};
  for (const filter of Object.keys(expected)) {
    found[filter] = (await gatehouse.log(filter)).map(({ agent }) => agent).join('');
  }
  expect(found).toEqual(expected);
});
