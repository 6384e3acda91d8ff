import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ItemList } from '../../src-main/dialects/item-list.ts';
import { content, type Content } from '../../src-main/dialects/items.ts';
import { QUICK } from '../outline/properties.ts';

type Part = { contents: Content[]; isMessage: boolean };

const anyContent = fc
  .tuple(
    fc.constantFrom('user_message' as const, 'system' as const, 'tool_call' as const, 'tool_result' as const),
    fc.constantFrom('a', 'b'),
    fc.constantFrom(undefined, 'Bash', 'Read'),
    fc.constantFrom(undefined, 'one', 'two'),
  )
  .map((fields) => content(...fields));
const filler = Array.from({ length: 50 }, () => content('thinking', ''));
const anyPart = fc.record({
  contents: fc.oneof(
    { weight: 8, arbitrary: fc.array(anyContent, { maxLength: 3 }) },
    { weight: 1, arbitrary: fc.constant(filler) },
  ),
  isMessage: fc.boolean(),
});

const placed = (parts: Part[]) =>
  parts.reduce((list, { contents, isMessage }) => list.add(contents, isMessage), new ItemList()).place();

/** The rules, with no memory and no short cut. */
function expected(parts: Part[]) {
  const tools = new Map<string | undefined, string | undefined>();
  let turn: number | undefined;
  const items = parts.flatMap(({ contents, isMessage }) => {
    const kinds = contents.map(({ kind }) => kind);
    if (isMessage && kinds.includes('user_message') && !kinds.includes('tool_result')) turn = (turn ?? 0) + 1;
    return contents.map((each) => {
      if (each.kind === 'tool_result') return { ...each, turn, name: tools.get(each.callId) ?? each.name };
      if (each.callId !== undefined) tools.set(each.callId, each.name);
      return { ...each, turn };
    });
  });
  return items.map((item, id) => ({ ...item, id: String(id) }));
}

test('however a history is edited between requests, its items are those of a first reading', async () => {
  const edit = fc.tuple(fc.nat(12), fc.nat(2), fc.array(anyPart, { maxLength: 3 }));
  await fc.assert(
    fc.property(fc.array(anyPart, { minLength: 3, maxLength: 8 }), fc.array(edit, { maxLength: 6 }), (first, edits) => {
      const histories = [first];
      for (const [at, dropped, added] of edits) histories.push(histories.at(-1)!.toSpliced(at, dropped, ...added));
      expect(histories.map(placed)).toEqual(histories.map(expected));
    }),
    QUICK,
  );
});

test('what is resent is not placed again, even after a system prompt that is read anew', () => {
  const opening = [content('user_message', 'Go')];
  const request = (system: string) => new ItemList().add([content('system', system)]).addMessage(opening);
  const [, prompt] = request('Be brief').place();
  expect(
    request('Be brief')
      .addMessage([content('assistant_message', 'Gone')])
      .place()[1],
  ).toBe(prompt);
  expect(request('Be long').place()).toMatchObject([{ text: 'Be long' }, { text: 'Go' }]);
});
