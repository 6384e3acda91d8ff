/** Gemini's parts have no type. They are told apart by their keys, and one part may have several. */

import type { ItemKind } from '../../contract/exchange.ts';
import { canonicalJson, isObject, objectOf, stringOf } from '../../outline/json.ts';
import { attachment, image, merge, parsedArguments, readEach } from '../contents.ts';
import { callContent, content, otherContent, type Content } from '../items.ts';
import { camelCased } from './fields.ts';

/** These say how to take the part, and are no part of its item. */
const MODIFIER =
  /^(thought|thoughtSignature|mediaResolution|mediaProcessing|(video|audio|image|speech|document|spreadsheet)Metadata)$/;
/** Where agents put a tool's text. */
const RESULT_KEYS = new Set(['output', 'content', 'result', 'error']);

export function readPart(part: unknown, textKind: ItemKind): Content[] {
  if (!isObject(part)) return [typeof part === 'string' ? content(textKind, part) : otherContent(part)];
  return Object.entries(camelCased(part)).flatMap(([key, value]) =>
    value === null || MODIFIER.test(key) ? [] : readField(key, value, part.thought === true ? 'thinking' : textKind),
  );
}

function readField(key: string, value: unknown, textKind: ItemKind): Content[] {
  if (key === 'text' && typeof value === 'string') return [content(textKind, value)];
  if (!isObject(value)) return [otherContent({ [key]: value })];
  const { id, ...fields } = camelCased(value);
  const callId = stringOf(id);
  switch (key) {
    case 'functionCall':
      return [functionCall(fields.name, fields.args, id)];
    case 'functionResponse': {
      const text = content('tool_result', resultText(fields.response, fields.name));
      const parts = readEach(fields.parts, (part) => readPart(part, 'tool_result'));
      return merge('tool_result', [], [text, ...parts], callId, stringOf(fields.name));
    }
    case 'inlineData':
      return [attachment(fields.mimeType, fields.data, textKind)];
    case 'fileData':
      return [image({ type: fields.mimeType, url: fields.fileUri })];
    case 'executableCode':
      return [callContent('server_tool_use', 'codeExecution', fields, callId)];
    case 'codeExecutionResult':
      return [content('tool_result', stringOf(fields.output) ?? canonicalJson(fields), 'codeExecution', callId)];
    case 'toolCall':
      return [
        callContent('server_tool_use', stringOf(fields.toolName ?? fields.toolType) ?? key, fields.args ?? {}, callId),
      ];
    case 'toolResponse':
      return [content('tool_result', canonicalJson(fields.response ?? {}), stringOf(fields.toolType), callId)];
    default:
      // A key that we have never seen may still be something that the agent will run.
      if (/(Call|_call|ToolUse)$/.test(key))
        return [callContent('tool_call', stringOf(fields.name) ?? key, value, callId)];
      return [otherContent({ [key]: value })];
  }
}

export function functionCall(name: unknown, args: unknown, id: unknown): Content {
  return callContent('tool_call', stringOf(name) ?? '', parsedArguments(args ?? {}), stringOf(id));
}

/** A result is always an object. Where that only wraps a string, the string is handed over, free of escapes. */
function resultText(response: unknown, tool: unknown): string {
  const fields = Object.entries(objectOf(response)).filter(([key, value]) => key !== 'name' || value !== tool);
  const [key = '', value] = fields[0] ?? [];
  const wrapped = fields.length === 1 && RESULT_KEYS.has(key) ? value : response;
  return stringOf(wrapped) ?? canonicalJson(response ?? {});
}
