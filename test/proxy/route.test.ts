import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRoute } from '../../src-main/proxy/route.ts';
import { QUICK } from '../outline/properties.ts';

const NAME = /^[a-z0-9][a-z0-9._-]{0,63}$/;
const name = fc.stringMatching(NAME, { size: 'max' });
const junk = fc.string({ unit: fc.constantFrom('a', '0', 'A', '/', '~', '%7E', '%2F', '?', '#', '.', '-', '\n', 'é') });
const target = fc.oneof(
  fc.constant(''),
  fc.tuple(fc.constantFrom('/', '?'), junk).map((parts) => parts.join('')),
);

test('gives back the names and the untouched rest of any well-formed route', async () => {
  await fc.assert(
    fc.property(
      fc.record({ agent: name, run: fc.option(name, { nil: undefined }), provider: name, target }),
      (route) => {
        // Some URL libraries escape the tilde.
        for (const tilde of ['~', '%7E', '%7e']) {
          const url = `/${route.agent}${route.run ? tilde + route.run : ''}/${route.provider}${route.target}`;
          expect(parseRoute(url)).toEqual(route);
        }
      },
    ),
    QUICK,
  );
});

test('accepts a route exactly when its names are well spelt', async () => {
  const segment = fc.oneof(
    name,
    junk.filter((text) => !/[/?~%]/.test(text)),
  );
  await fc.assert(
    fc.property(segment, segment, segment, (agent, run, provider) => {
      const wellSpelt = [agent, run, provider].every((each) => NAME.test(each));
      expect(parseRoute(`/${agent}~${run}/${provider}/v1`) !== undefined).toBe(wellSpelt);
    }),
    QUICK,
  );
});

test.for([
  '/',
  '/claude',
  '/claude/',
  '//anthropic',
  '/claude?x/anthropic',
  '/a~b~c/anthropic',
  '/../anthropic',
  `/${'a'.repeat(65)}/anthropic`,
  '*',
])('refuses %s', (url) => {
  expect(parseRoute(url)).toBeUndefined();
});
