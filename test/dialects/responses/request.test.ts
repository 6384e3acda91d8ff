import { expect, test } from 'vitest';
import { dialectFor } from '../../../src-main/dialects/registry.ts';
import { bytesOf, callText, kindsAndTexts } from '../support.ts';

const read = (body: object, path = '/v1/responses') => dialectFor('POST', path).readRequest(bytesOf(body), path);
const UUID = '01234567-89ab-cdef-0123-456789abcdef';

test.for(['/v1/responses', '/responses/compact', '/v1/responses/input_tokens'])(
  '%s is read in reading order',
  (path) => {
    expect(
      read({ input: 'Hi', tools: [{ type: 'web_search' }], instructions: 'Be brief', model: 'gpt' }, path),
    ).toMatchObject({
      model: 'gpt',
      items: [
        { kind: 'system', text: 'Be brief' },
        { kind: 'tool_definition', name: 'web_search' },
        { kind: 'user_message', text: 'Hi', turn: 1 },
      ],
    });
  },
);

test('tools in a namespace are named as their calls and results are', () => {
  const namespace = (name: string, tool: string) => ({
    type: 'namespace',
    name,
    description: 'd',
    tools: [{ type: 'custom', name: tool }],
  });
  const { items } = read({
    input: [
      {
        type: 'additional_tools',
        role: 'developer',
        tools: [namespace('functions', 'exec'), namespace('db', 'query')],
      },
      { type: 'custom_tool_call', call_id: 'a', namespace: 'functions', name: 'exec', input: 'text(1);' },
      { type: 'function_call', call_id: 'b', namespace: 'db', name: 'query', arguments: '' },
      { type: 'function_call_output', call_id: 'b', output: 'ok' },
    ],
  });
  expect(items).toMatchObject([
    ...['functions', 'exec', 'db', 'db.query'].map((name) => ({ kind: 'tool_definition', name })),
    { kind: 'tool_call', name: 'exec', text: callText('exec', 'text(1);') },
    { kind: 'tool_call', name: 'db.query', text: callText('db.query', {}) },
    { kind: 'tool_result', name: 'db.query', callId: 'b' },
  ]);
});

test.for<[object, string[][]]>([
  [{ role: 'developer', content: [{ type: 'input_text', text: 'Rules' }] }, [['system', 'Rules']]],
  [{ role: 'user', content: [{ type: 'input_image', image_url: 'data:x' }] }, [['image', '']]],
  [{ role: 'user', content: [{ type: 'input_file', file_data: 'data:application/pdf;base64,SGk=' }] }, [['image', '']]],
  [
    { role: 'user', content: [{ type: 'input_file', file_data: 'data:text/plain;base64,SGk=' }] },
    [['user_message', 'Hi']],
  ],
  [{ role: 'assistant', content: [{ type: 'refusal', refusal: 'No' }] }, [['assistant_message', 'No']]],
  [{ type: 'agent_message', content: [{ type: 'input_text', text: 'Do it' }] }, [['user_message', 'Do it']]],
  [{ type: 'reasoning', summary: [], encrypted_content: 'x' }, [['thinking', '']]],
  [{ type: 'function_call', name: 'f', arguments: '{"a":' }, [['tool_call', callText('f', '{"a":')]]],
  [
    { type: 'local_shell_call', id: 'i', status: 'completed', action: { command: ['ls'] } },
    [['tool_call', callText('local_shell_call', { action: { command: ['ls'] } })]],
  ],
  [{ type: 'teleport_call', to: 'Mars' }, [['tool_call', callText('teleport_call', { to: 'Mars' })]]],
  [
    { type: 'mcp_call', server_label: 's', name: 'f', arguments: '{"a":1}', output: 'ok' },
    [
      ['tool_call', callText('s.f', { a: 1 })],
      ['tool_result', 'ok'],
    ],
  ],
  [
    { type: 'image_generation_call', result: 'AAAA' },
    [
      ['server_tool_use', callText('image_generation_call', {})],
      ['image', ''],
    ],
  ],
  [
    {
      type: 'custom_tool_call_output',
      output: [{ type: 'input_text', text: 'a' }, { type: 'input_image' }, { type: 'input_text', text: 'b' }],
    },
    [
      ['tool_result', 'a\nb'],
      ['image', ''],
    ],
  ],
  [{ type: 'shell_call_output', output: [{ stdout: 'a', stderr: 'b', outcome: {} }] }, [['tool_result', 'a\nb']]],
  [{ type: 'compaction_trigger' }, [['other', '{"type":"compaction_trigger"}']]],
])('%j', ([item, said]) => {
  expect(kindsAndTexts(read({ input: [item] }).items)).toEqual(said);
});

test("a stored prompt's variables are judged", () => {
  expect(kindsAndTexts(read({ prompt: { id: 'p', variables: { city: 'Oslo' } } }).items)).toEqual([
    ['user_message', 'Oslo'],
  ]);
});

test.for<[object, string | undefined]>([
  [{ client_metadata: { session_id: 's' }, prompt_cache_key: UUID }, 's'],
  [{ conversation: { id: 'conv_1' } }, 'conv_1'],
  [{ prompt_cache_key: UUID }, UUID],
  [{ prompt_cache_key: 'my-app' }, undefined],
])('the session of %j is %s', ([fields, session]) => {
  expect(read({ input: [], ...fields }).session).toBe(session);
});
