import { expect, test } from 'vitest';
import { byteSize } from '../../src-main/contract/amounts.ts';

test.for([
  [0, '0 B'],
  [999, '999 B'],
  [1440, '1.4 KB'],
  [14_400, '14 KB'],
  [999_499, '999 KB'],
  [999_500, '1 MB'],
  [12.5e9, '12.5 GB'],
  [2e12, '2 TB'],
] as const)('%i bytes read as %s', ([bytes, text]) => {
  expect(byteSize(bytes)).toBe(text);
});
