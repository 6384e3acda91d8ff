import { expect, test } from 'vitest';
import { chat } from '../../../src-main/dialects/chat/dialect.ts';
import { bytesOf, callText, kindsAndTexts } from '../support.ts';

const read = (body: object) => chat.readRequest(bytesOf(body), '/v1/chat/completions');

test('tools, legacy functions, the conversation and a prediction are all read', () => {
  const reading = read({
    model: 'gpt',
    session_id: 's',
    messages: [
      { role: 'user', content: 'Hi' },
      { role: 'assistant', content: '', function_call: { name: 'old', arguments: '{}' } },
      { role: 'function', name: 'old', content: 'ok' },
    ],
    tools: [
      { type: 'function', function: { name: 'f' } },
      { type: 'custom', custom: { name: 'c' } },
    ],
    functions: [{ name: 'old' }],
    prediction: { type: 'content', content: 'The file' },
  });
  expect(reading).toMatchObject({
    model: 'gpt',
    session: 's',
    items: [
      ...['f', 'c', 'old'].map((name) => ({ kind: 'tool_definition', name })),
      { kind: 'user_message', turn: 1 },
      { kind: 'tool_call', text: callText('old', {}) },
      { kind: 'tool_result', name: 'old', text: 'ok', turn: 1 },
      { kind: 'other', text: 'The file' },
    ],
  });
});

test.for<[object, string[][]]>([
  [{ role: 'developer', content: 'Rules' }, [['system', 'Rules']]],
  [
    { role: 'system', content: [{ type: 'text', text: 'Rules', cache_control: { type: 'ephemeral' } }] },
    [['system', 'Rules']],
  ],
  [{ role: 'user', content: [{ type: 'image_url', image_url: { url: 'data:x' } }] }, [['image', '']]],
  [
    { role: 'user', content: [{ type: 'file', file: { file_data: 'data:text/csv;base64,SGk=' } }] },
    [['user_message', 'Hi']],
  ],
  [{ role: 'user', content: [{ type: 'smell' }] }, [['other', '{"type":"smell"}']]],
  [{ role: 'tool', content: ['a', 'b'].map((text) => ({ type: 'text', text })) }, [['tool_result', 'a\nb']]],
  [{ role: 'narrator', content: 'Once' }, [['other', 'Once']]],
  [
    { role: 'assistant', refusal: 'No', note: 'x' },
    [
      ['assistant_message', 'No'],
      ['other', '{"note":"x"}'],
    ],
  ],
])('%j', ([message, said]) => {
  expect(kindsAndTexts(read({ messages: [message] }).items)).toEqual(said);
});
