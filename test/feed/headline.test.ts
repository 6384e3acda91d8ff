import { expect, test } from 'vitest';
import type { ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { formatHeadline } from '../../src-renderer/ui/format.ts';

const shown = (headline: string, more?: Partial<ExchangeSummary>) =>
  formatHeadline({ headline, gate: 'model', outcome: 'forwarded', tools: [], ...more } as ExchangeSummary);

test('a reply loses the marks of code and bold, and nothing else', () => {
  expect(shown('**Cause:** `total` added floats')).toBe('Cause: total added floats');
  expect(shown('See `**a**`')).toBe('See **a**');
  for (const text of ['src/**/a/**', '2 ** 3 ** 4', 'a**b**c', 'cut `short']) expect(shown(text)).toBe(text);
});

test('a command, a stopped prompt and a commit keep every character', () => {
  const text = 'echo `date` **now**';
  expect(shown(text, { tools: ['Bash'] })).toBe(text);
  expect(shown(text, { outcome: 'stopped' })).toBe(text);
  expect(shown(text, { gate: 'bridge.ingress' })).toBe(text);
});
