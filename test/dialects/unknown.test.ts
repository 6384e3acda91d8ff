import { expect, test } from 'vitest';
import { dialectFor } from '../../src-main/dialects/registry.ts';
import { readReply } from '../../src-main/dialects/reply-reader.ts';
import { nested } from '../outline/properties.ts';

const PATH = '/v9/tomorrow';
const dialect = dialectFor('POST', PATH);

test.for([
  ['plain text', 'Hello', 'Hello'],
  ['JSON, with its escapes undone', '{ "a": "\\u006eeedle" }', '{"a":"needle"}'],
  ['a stream', 'data: 1\n\n', 'data: 1\n\n'],
])('on an unknown path, a body is one item of kind other: %s', ([, body, text]) => {
  expect(dialect.readRequest(Buffer.from(body), PATH).items).toMatchObject([{ kind: 'other', text }]);
  expect(readReply(dialect, Buffer.from(body)).items).toMatchObject([{ kind: 'other', text }]);
});

test('a request with no body is judged by its path', () => {
  expect(dialect.readRequest(Buffer.alloc(0), PATH).items).toMatchObject([{ kind: 'other', text: PATH }]);
});

test.for([
  ['binary', Buffer.of(0xff, 0xfe), 'UTF-8'],
  ['nested too deep', Buffer.from(nested(501)), 'nested'],
] as const)('a body that is %s is unreadable', ([, body, cause]) => {
  expect(() => dialect.readRequest(body, PATH)).toThrow(cause);
  expect(readReply(dialect, body).unreadable).toContain(cause);
});
