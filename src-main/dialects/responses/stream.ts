import { objectOf, type JsonObject } from '../../outline/json.ts';
import { append, distinct, readEach, roleOf } from '../contents.ts';
import type { EventRole } from '../dialect.ts';
import type { Content } from '../items.ts';
import { JsonFold } from '../json-fold.ts';
import { readParts } from '../openai/parts.ts';
import { readUsage } from '../openai/usage.ts';
import { readItem } from './items.ts';
import { Output, type Target } from './output.ts';

interface Family {
  name: string;
  target: Target;
  /** The key under which the `done` event has the whole value. */
  whole: string;
}

/** By the type of their `delta` and `done` events. */
const FAMILIES = new Map<unknown, Family>(
  (
    [
      { name: 'output_text', target: { kind: 'assistant_message' }, whole: 'text' },
      { name: 'refusal', target: { kind: 'assistant_message' }, whole: 'refusal' },
      { name: 'audio.transcript', target: { kind: 'assistant_message' }, whole: 'transcript' },
      { name: 'reasoning_text', target: { kind: 'thinking' }, whole: 'text' },
      { name: 'reasoning_summary_text', target: { kind: 'thinking' }, whole: 'text' },
      { name: 'function_call_arguments', target: { field: 'arguments' }, whole: 'arguments' },
      { name: 'mcp_call_arguments', target: { field: 'arguments' }, whole: 'arguments' },
      { name: 'custom_tool_call_input', target: { field: 'input' }, whole: 'input' },
      { name: 'code_interpreter_call_code', target: { field: 'code' }, whole: 'code' },
      { name: 'shell_call_command', target: { field: 'command' }, whole: 'command' },
    ] satisfies Family[]
  ).flatMap((family) => ['added', 'delta', 'done'].map((step) => [`response.${family.name}.${step}`, family] as const)),
);

/** Events that report progress, or carry only sound, pictures or citations. */
const SAYS_NOTHING = new RegExp(
  '^(keepalive|ping|response\\.(metadata|audio\\.(delta|done)|output_text\\.annotation\\.added|compaction\\.compacting|' +
    '((web_search|file_search|code_interpreter|image_generation|mcp)_call|mcp_list_tools)\\.' +
    '(in_progress|searching|interpreting|generating|partial_image|completed|failed)))$',
);

export class ResponseFold extends JsonFold {
  complete = false;
  readonly #outputs: Output[] = [];
  readonly #atIndex = new Map<unknown, Output>();
  readonly #withId = new Map<unknown, Output>();
  /** The whole `output`, as the events that open and close a reply have it. */
  readonly #snapshots: Content[][] = [];

  protected apply(json: unknown, name: string | undefined): EventRole {
    const event = objectOf(json);
    const type = this.typeOf(event.type, name) ?? (event.error ? 'error' : '');
    const family = FAMILIES.get(type);
    if (family) return this.#stream(family, type, event);
    switch (type) {
      case 'response.created':
      case 'response.queued':
      case 'response.in_progress':
        this.complete = false;
        return this.#snapshot(event.response);
      case 'response.output_item.added':
        this.complete = false;
        return this.#add(event).start(event.item);
      case 'response.output_item.done':
        return this.#outputOf(event, objectOf(event.item).id).finish(event.item ?? null);
      case 'response.content_part.added':
      case 'response.content_part.done':
        return this.#part(event, 'assistant_message');
      case 'response.reasoning_summary_part.added':
      case 'response.reasoning_summary_part.done':
        return this.#part(event, 'thinking');
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
      case 'error':
        this.complete = true;
        this.providerFailed ||= type === 'response.failed' || type === 'error';
        this.#snapshot(event.response);
        return 'held';
      default:
        return SAYS_NOTHING.test(type) ? 'framing' : this.stray(json);
    }
  }

  protected contents(): Content[] {
    const streamed = this.#outputs.flatMap((output) => output.contents());
    return distinct([streamed, ...this.#snapshots]);
  }

  #stream({ name, target, whole }: Family, type: string, event: JsonObject): EventRole {
    const value = type.endsWith('.delta') ? event.delta : (event[whole] ?? '');
    if (typeof value !== 'string') return this.stray(event);
    const output = this.#outputOf(event, event.item_id);
    if ('field' in target && !output.isCall) {
      this.distrust('arguments belong to no call');
      return this.stray(event);
    }
    const position = event.content_index ?? event.summary_index ?? event.command_index;
    return type.endsWith('.done') ? output.endRun(target, value) : output.extend(name, target, position, value);
  }

  #part(event: JsonObject, textKind: 'assistant_message' | 'thinking'): EventRole {
    return this.#outputOf(event, event.item_id).addPart(readParts(event.part, textKind));
  }

  #snapshot(response: unknown): EventRole {
    const { output, usage } = objectOf(response);
    this.usage = readUsage(usage) ?? this.usage;
    const contents = readEach(output, readItem);
    return contents.length === 0 ? 'framing' : roleOf(append(this.#snapshots, contents));
  }

  #add({ output_index: index, item }: JsonObject, id = objectOf(item).id): Output {
    const output = append(this.#outputs, new Output());
    if (index !== undefined) this.#atIndex.set(index, output);
    if (id !== undefined) this.#withId.set(id, output);
    return output;
  }

  /** Some clients go by the index and some by the id. Gateways leave out either, or change the id at each event. */
  #outputOf(event: JsonObject, id: unknown): Output {
    const atIndex = this.#atIndex.get(event.output_index);
    const withId = this.#withId.get(id);
    if (atIndex && withId && atIndex !== withId) this.distrust('an event belongs to two items');
    const newest = event.output_index === undefined && id === undefined ? this.#outputs.at(-1) : undefined;
    return atIndex ?? withId ?? newest ?? this.#add(event, id);
  }
}
