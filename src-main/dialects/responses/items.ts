/** The items of a Responses conversation, which are the same in a request's `input` and a reply's `output`. */

import { canonicalJson, isObject, objectOf, stringOf, type JsonObject } from '../../outline/json.ts';
import { image, isEmpty, merge, readEach, SEALED_THINKING, toolDefinition, without } from '../contents.ts';
import { callContent, content, looksLikeCall, otherContent, type Content } from '../items.ts';
import { functionArguments, readParts, TEXT_KIND_OF_ROLE } from '../openai/parts.ts';

/** These say which item it is and how far along, and differ between a reply and its copy in history. */
const BOOKKEEPING = new Set([
  'type',
  'id',
  'call_id',
  'status',
  'name',
  'namespace',
  'caller',
  'created_by',
  'internal_chat_message_metadata_passthrough',
]);
/** The provider runs these itself, and puts what came of it under this key of the call. */
const OUTCOME_OF_SERVER_CALL = new Map([
  ['web_search_call', 'results'],
  ['file_search_call', 'results'],
  ['code_interpreter_call', 'outputs'],
  ['image_generation_call', 'result'],
]);
const DEFAULT_NAMESPACE = 'functions';

export function readItem(item: unknown): Content[] {
  if (!isObject(item)) return readParts(item, 'user_message');
  const type = stringOf(item.type) ?? 'message';
  if (type === 'message' && item.content !== undefined) {
    return readParts(item.content, TEXT_KIND_OF_ROLE.get(item.role ?? 'assistant') ?? 'other');
  }
  // What one of Codex's agents tells another.
  if (type === 'agent_message' && item.content !== undefined) return readParts(item.content, 'user_message');
  if (type === 'reasoning') return readReasoning(item);
  if (type === 'compaction' && typeof item.encrypted_content === 'string') return [SEALED_THINKING];
  if (/^(additional_tools|mcp_list_tools|tool_search_output)$/.test(type)) {
    return readEach(item.tools, (tool) => readTool(tool, item.server_label));
  }
  if (looksLikeCall(type) || type === 'mcp_approval_request' || type === 'program') return readCall(type, item);
  if (type.endsWith('_call_output') || type === 'program_output') return readResult(item);
  return [otherContent(item)];
}

/** A namespace is a definition of its own, for its description, and each tool in it is another. */
export function readTool(tool: unknown, namespace?: unknown): Content[] {
  const { tools, ...own } = objectOf(tool);
  if (own.type !== 'namespace') return [toolDefinition(tool, qualified(namespace, own.name))];
  return [toolDefinition(own), ...readEach(tools, (inner) => readTool(inner, own.name))];
}

function qualified(namespace: unknown, name: unknown): string | undefined {
  const prefix = typeof namespace === 'string' && namespace !== '' && namespace !== DEFAULT_NAMESPACE;
  return prefix && typeof name === 'string' ? `${namespace}.${name}` : stringOf(name);
}

function readReasoning(item: JsonObject): Content[] {
  const parts = [...readParts(item.summary, 'thinking'), ...readParts(item.content, 'thinking')];
  return parts.length > 0 ? parts : [SEALED_THINKING];
}

function readCall(type: string, item: JsonObject): Content[] {
  const callId = callIdOf(item);
  const name = qualified(item.namespace ?? item.server_label, item.name) ?? type;
  const call = (input: unknown): Content => callContent('tool_call', name, input, callId);
  if (type === 'function_call') return [call(functionArguments(item.arguments))];
  if (type === 'custom_tool_call') return [call(item.input ?? '')];
  if (type === 'program') return [call(item.code ?? '')];
  if (type === 'mcp_call' || type === 'mcp_approval_request') {
    return [call(functionArguments(item.arguments)), ...readOutcome(item.output ?? item.error, callId)];
  }

  const fields = without(item, BOOKKEEPING);
  const outcomeKey = OUTCOME_OF_SERVER_CALL.get(type);
  if (outcomeKey === undefined) {
    if (typeof fields.arguments === 'string') fields.arguments = functionArguments(fields.arguments);
    const isProviders = type === 'tool_search_call' && item.execution === 'server';
    return [callContent(isProviders ? 'server_tool_use' : 'tool_call', name, fields, callId)];
  }
  const { [outcomeKey]: outcome, ...input } = fields;
  const isImage = type === 'image_generation_call' && !isEmpty(outcome);
  return [
    callContent('server_tool_use', name, input, callId),
    ...(isImage ? [image({ base64: outcome })] : readOutcome(outcome, callId)),
  ];
}

function readOutcome(outcome: unknown, callId: string | undefined): Content[] {
  if (isEmpty(outcome)) return [];
  return [content('tool_result', stringOf(outcome) ?? canonicalJson(outcome), undefined, callId)];
}

function readResult(item: JsonObject): Content[] {
  const rest = without(item, BOOKKEEPING);
  const output = item.output ?? item.result ?? (isEmpty(rest) ? '' : canonicalJson(rest));
  const parts = readEach(output, (part) => {
    // A shell call's output is a list of these, which have no type.
    const { type, stdout, stderr } = objectOf(part);
    const isShell = type === undefined && (stdout !== undefined || stderr !== undefined);
    return readParts(isShell ? [stdout, stderr].filter(Boolean) : part, 'tool_result');
  });
  return merge('tool_result', [], parts, callIdOf(item), qualified(item.namespace, item.name));
}

const callIdOf = (item: JsonObject): string | undefined => stringOf(item.call_id) ?? stringOf(item.id);
