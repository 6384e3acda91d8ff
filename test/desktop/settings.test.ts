import * as fc from 'fast-check';
import { test } from 'vitest';
import { shapeOf } from '../../src-renderer/plugins/settings/schema.ts';
import { button, openApp } from './support/app.ts';
import { expectAccessible } from './support/axe.ts';
import { expect } from './support/expect.ts';
import { setScene } from './support/scene.ts';

const settings = {
  type: 'object',
  $defs: { word: { type: 'string', minLength: 2 } },
  properties: {
    name: { $ref: '#/$defs/word', description: 'Any name.' },
    apiKey: { type: 'string', writeOnly: true, minLength: 4 },
    limit: { type: 'integer', minimum: 1, default: 5 },
    strict: { type: 'boolean' },
    level: { enum: ['low', 2] },
    kinds: { type: 'array', items: { enum: ['a', 'b'] } },
    words: { type: 'array', items: { $ref: '#/$defs/word' } },
    server: { type: 'object', properties: { url: { type: 'string' } } },
    scores: { type: 'object', additionalProperties: { type: 'number' } },
    rule: { oneOf: [{ type: 'string' }, { type: 'object' }] },
  },
};

test('every kind of setting reaches the plugin as typed, and a secret that is left alone stays', async () => {
  const scene = await setScene();
  const { page, client } = await openApp(scene);
  await client.pin({ source: scene.writePlugin('1.0.0', { settings }) });
  const dialog = page.getByRole('dialog');
  const field = (name: string) => dialog.getByLabel(name, { exact: true });
  const received = async () => JSON.parse(/^settings (.*)$/m.exec((await client.vitals())[0].stderr)?.[1] ?? 'null');
  async function submit(label = 'Save') {
    await button(dialog, label).click();
    await expect(dialog).toHaveCount(0);
  }

  await button(page, 'Plugins').click();
  await button(page, 'Settings…').click();
  await field('Name').fill('x');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('settings/name');
  await field('Name').fill('naïve');
  await field('API key').fill('dummy-secret');
  await field('Limit').fill('7');
  await field('Strict').check();
  await field('Level').selectOption({ label: '2' });
  await field('b').check();
  for (const [index, word] of ['one', 'two', 'three'].entries()) {
    await button(dialog, 'Add to Words').click();
    await field(`Words ${index + 1}`).fill(word);
  }
  await button(dialog, 'Remove Words 1').click();
  await field('Server URL').fill('text');
  await button(dialog, 'Add to Scores').click();
  await field('Scores 1 name').fill('claude');
  await field('Scores 1').fill('0.5');
  await field('Rule').fill('{"not": "x"}');
  await expectAccessible(page);
  await submit();
  const typed = {
    name: 'naïve',
    apiKey: 'dummy-secret',
    limit: 7,
    strict: true,
    level: 2,
    kinds: ['b'],
    words: ['two', 'three'],
    server: { url: 'text' },
    scores: { claude: 0.5 },
    rule: { not: 'x' },
  };
  await expect.poll(received).toEqual(typed);
  expect(JSON.stringify(await client.policy())).not.toContain('dummy-secret');

  const { act } = await client.status();
  await button(page, 'Settings…').click();
  await expect(dialog).toContainText('Stored, and kept as it is');
  await submit();
  expect((await client.status()).act).toBe(act);

  await button(page, 'Settings…').click();
  await field('Limit').fill('');
  await submit();
  await expect.poll(received).toEqual({ ...typed, limit: undefined });

  scene.writePlugin('2.0.0', { settings });
  await button(page, 'Re-pin…').click();
  await field('Limit').fill('9');
  await submit('Re-pin');
  await expect.poll(received).toEqual({ ...typed, limit: 9 });
  await expect(page.getByRole('article', { name: 'mine' })).toContainText('2.0.0');

  await button(page, 'Settings…').click();
  await button(dialog, 'Clear API key').click();
  await field('API key').fill('another-dummy');
  await submit();
  await expect.poll(received).toMatchObject({ apiKey: 'another-dummy' });
});

test("each bundled plugin's schema gives a form, which pins it untouched", async () => {
  const { page, client } = await openApp(await setScene());
  await button(page, 'Plugins').click();
  const { bundled } = await client.plugins();
  for (const { name } of bundled) {
    await button(page, `Pin ${name}`).click();
    await expect(button(page, 'Edit as JSON')).toBeVisible();
    await expectAccessible(page);
    await button(page.getByRole('dialog'), 'Pin').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
  expect((await client.policy()).plugins.map((pin) => pin.settings)).toEqual(bundled.map(() => ({})));
});

test("a rule that is built in content-filter's form is the one that it applies", async () => {
  const { page, client, send } = await openApp(await setScene());
  await client.pin({ source: 'content-filter' });
  await client.setGuardrails('script', ['custom']);
  await button(page, 'Plugins').click();
  await button(page, 'Settings…').click();
  await button(page, 'Add to Custom Rules').click();
  await page.getByLabel('Custom Rules 1 Name').fill('fruit');
  await button(page, 'Add to Custom Rules 1 When Keywords').click();
  await page.getByLabel('Custom Rules 1 When Keywords 1', { exact: true }).fill('quince');
  await button(page, 'Not').click();
  await expect(button(page, 'Add to Custom Rules 1 When Not Keywords')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await client.arm();
  expect([(await send('an apple')).status, (await send('a quince')).status]).toEqual([200, 400]);
});

test('any schema has a shape, and a value of another type falls back to JSON', async () => {
  const keywords = ['enum', 'items', 'properties', 'additionalProperties', 'required', 'default', 'title'];
  const schemas = fc.record({
    ...Object.fromEntries(keywords.map((keyword) => [keyword, fc.option(fc.jsonValue({ maxDepth: 2 }))])),
    type: fc.constantFrom('string', 'number', 'boolean', 'array', 'object', null),
    $ref: fc.constantFrom('#', '#/items', '#/no/where', null),
  });
  const holds = {
    text: 'string',
    secret: 'string',
    number: 'number',
    boolean: 'boolean',
    list: 'object',
    object: 'object',
  };
  await fc.assert(
    fc.property(schemas, fc.jsonValue({ maxDepth: 2 }), (schema, value) => {
      const { kind } = shapeOf(schema, schema, value);
      expect(!(kind in holds) || (typeof value === holds[kind] && value !== null)).toBe(true);
    }),
    { seed: 4, numRuns: 300 },
  );
});
