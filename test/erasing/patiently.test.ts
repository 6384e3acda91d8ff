import { Hono } from 'hono';
import { expect, test } from 'vitest';
import { patiently } from '../../src-main/api/patiently.ts';

test.for<[string, (work: PromiseWithResolvers<object>) => void, object]>([
  ['its result', ({ resolve }) => resolve({ exchanges: 3 }), { exchanges: 3 }],
  ['its failure', ({ reject }) => reject(new Error('No room')), { error: 'No room' }],
])('long work is answered before it ends, and then with %s', async ([, end, answer]) => {
  const work = Promise.withResolvers<object>();
  const response = await new Hono().get('/', (c) => patiently(c, work.promise, 1)).request('/');
  end(work);
  expect(await response.json()).toEqual(answer);
});
