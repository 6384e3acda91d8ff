import { expect, test } from 'vitest';
import { dialectFor } from '../../../src-main/dialects/registry.ts';
import { bytesOf, callText, kindsAndTexts } from '../support.ts';

const read = (body: object, path = '/v1beta/models/pro:generateContent') =>
  dialectFor('POST', path).readRequest(bytesOf(body), path);

const BODY = {
  contents: [{ role: 'user', parts: [{ text: 'Hi' }] }],
  tools: [{ functionDeclarations: [{ name: 'f' }] }, { googleSearch: {} }],
  systemInstruction: { role: 'user', parts: [{ text: 'Rules' }] },
};
const SNAKE_CASE = {
  contents: { parts: { text: 'Hi' } },
  tools: { function_declarations: { name: 'f' }, google_search: {} },
  system_instruction: { parts: { text: 'Rules' } },
};

test.for<[string, object, string?]>([
  ['/v1beta/models/pro:streamGenerateContent', BODY],
  ['/v1/projects/p/locations/l/publishers/google/models/pro:generateContent', BODY],
  ['/v1beta/models/pro:generateContent', SNAKE_CASE],
  ['/v1beta/models/pro:countTokens', { generateContentRequest: BODY }],
  ['/v1internal:countTokens', { request: { ...BODY, model: 'models/pro' } }],
  ['/v1internal:generateContent', { model: 'pro', request: { ...BODY, session_id: 's' } }, 's'],
])('%s is read in reading order', ([path, body, session]) => {
  expect(read(body, path)).toMatchObject({
    model: 'pro',
    session,
    items: [
      { kind: 'system', text: 'Rules' },
      { kind: 'tool_definition', name: 'f' },
      { kind: 'tool_definition', name: 'googleSearch' },
      { kind: 'user_message', text: 'Hi', turn: 1 },
    ],
  });
});

const result = (response: object, parts?: object[]) => ({ functionResponse: { name: 'f', response, parts } });

test.for<[object, string[][]]>([
  [{ inlineData: { mimeType: 'image/png', data: 'SGk=' } }, [['image', '']]],
  [{ inline_data: { mime_type: 'text/plain', data: 'SGk=' } }, [['user_message', 'Hi']]],
  [{ functionCall: { name: 'f' }, thoughtSignature: 'x' }, [['tool_call', callText('f', {})]]],
  [result({ output: 'a\n"b"' }), [['tool_result', 'a\n"b"']]],
  [result({ name: 'f', content: 'a' }), [['tool_result', 'a']]],
  [result({ output: 'a', code: 1 }), [['tool_result', '{"code":1,"output":"a"}']]],
  [
    result({ output: 'a' }, [{ fileData: {} }]),
    [
      ['tool_result', 'a'],
      ['image', ''],
    ],
  ],
  [{ teleportCall: { to: 'Mars' } }, [['tool_call', callText('teleportCall', { to: 'Mars' })]]],
  [
    { text: 'Hi', smell: 'x' },
    [
      ['user_message', 'Hi'],
      ['other', '{"smell":"x"}'],
    ],
  ],
])('%j', ([part, said]) => {
  expect(kindsAndTexts(read({ contents: [{ parts: [part] }] }).items)).toEqual(said);
});

test('a result with no call id is named by itself', () => {
  expect(read({ contents: [{ parts: [result({})] }] }).items).toMatchObject([{ kind: 'tool_result', name: 'f' }]);
});
