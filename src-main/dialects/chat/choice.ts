import { listOf, objectOf, type JsonObject } from '../../outline/json.ts';
import { append, distinct, isEmpty, roleOf, strayContents, stricter } from '../contents.ts';
import type { EventRole } from '../dialect.ts';
import type { Content } from '../items.ts';
import { readParts } from '../openai/parts.ts';
import { LEGACY, StreamedCalls } from './calls.ts';
import { ANNOTATIONS, detailText, readMessage, THINKING_FIELDS } from './message.ts';

const TEXT_FIELDS = new Set(['content', 'refusal', ...THINKING_FIELDS]);

/** One of a streamed reply's `n` choices. */
export class Choice {
  isFinished = false;
  readonly #calls: StreamedCalls;
  readonly #texts = new Map<string, string[]>();
  /** What came in one piece: images, parts that are not text, and messages in place of deltas. */
  readonly #wholes: Content[][] = [];
  readonly #strays: unknown[] = [];

  constructor(distrust: (cause: string) => unknown) {
    this.#calls = new StreamedCalls(distrust);
  }

  take({ delta, message, text }: JsonObject): EventRole {
    let role: EventRole = 'framing';
    const fields = objectOf(delta);
    for (const field in fields) {
      const value = fields[field];
      if (!isEmpty(value) && !ANNOTATIONS.has(field)) role = stricter(role, this.#takeField(field, value));
    }
    // OpenAI's SDK lays a whole message over what it has joined.
    if (!isEmpty(message)) role = stricter(role, this.#addWhole(readMessage(message, 'assistant')));
    if (!isEmpty(text) && text !== fields.content) role = stricter(role, this.#takeField('content', text));
    return role;
  }

  contents(): Content[] {
    const joined = Object.fromEntries([...this.#texts].map(([field, fragments]) => [field, fragments.join('')]));
    const { reasoning_details: text, transcript, ...rest } = joined;
    const details = text === undefined ? [] : [{ type: 'reasoning.text', text }];
    const said = readMessage({ ...rest, reasoning_details: details, audio: { transcript } }, 'assistant');
    return distinct([[...said, ...this.#calls.contents()], ...this.#wholes, strayContents(this.#strays)]);
  }

  #takeField(field: string, value: unknown): EventRole {
    if (typeof value === 'string' && TEXT_FIELDS.has(field)) return this.#extend(field, value);
    if (field === 'function_call') return this.#takeCalls([{ index: LEGACY, function: value }]);
    if (field === 'tool_calls') return this.#takeCalls(Array.isArray(value) ? value : [value]);
    if (field === 'images') return this.#addWhole(readMessage({ images: value }));
    if (field === 'content') return this.#takeParts(readParts(value, 'assistant_message'));
    if (field === 'audio') return this.#takeText('transcript', objectOf(value).transcript ?? '');
    if (field === 'reasoning_details' && Array.isArray(value)) return this.#takeDetails(value);
    append(this.#strays, { [field]: value });
    return 'held';
  }

  #takeCalls(fragments: unknown[]): EventRole {
    let role: EventRole = 'framing';
    for (const fragment of fragments) if (this.#calls.take(fragment)) role = 'held';
    return role;
  }

  #takeDetails(details: unknown): EventRole {
    return listOf(details)
      .map((detail) => this.#takeText('reasoning_details', detailText(detail) ?? { detail }))
      .reduce(stricter, 'framing');
  }

  /** Mistral streams lists of parts in place of strings. */
  #takeParts(parts: Content[]): EventRole {
    return parts
      .map((part) => {
        if (part.kind === 'assistant_message') return this.#extend('content', part.text);
        return part.kind === 'thinking' ? this.#extend('thinking', part.text) : this.#addWhole([part]);
      })
      .reduce(stricter, 'framing');
  }

  #takeText(field: string, text: unknown): EventRole {
    if (typeof text === 'string') return this.#extend(field, text);
    append(this.#strays, text);
    return 'held';
  }

  #extend(field: string, fragment: string): EventRole {
    const fragments = this.#texts.get(field);
    if (fragments) fragments.push(fragment);
    else this.#texts.set(field, [fragment]);
    return 'content';
  }

  #addWhole(contents: Content[]): EventRole {
    return contents.length === 0 ? 'framing' : roleOf(append(this.#wholes, contents));
  }
}
