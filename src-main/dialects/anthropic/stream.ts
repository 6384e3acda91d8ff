import { isObject, listOf, objectOf, stringOf, tryParseJson, type JsonObject } from '../../outline/json.ts';
import { append, roleOf, strayContents } from '../contents.ts';
import type { EventRole } from '../dialect.ts';
import { looksLikeCall, type Content } from '../items.ts';
import { JsonFold } from '../json-fold.ts';
import { readBlock } from './blocks.ts';
import { readUsage } from './usage.ts';

interface Block {
  start: unknown;
  role: EventRole;
  /** The text, the thinking or a call's arguments, in pieces. */
  fragments: string[];
  /** Deltas that we do not know, or that do not fit this block. */
  strays: unknown[];
}

/** Signatures and citations annotate a block, and are no part of its item. */
const ANNOTATIONS = new Set<unknown>(['signature_delta', 'citations_delta']);

export class MessageFold extends JsonFold {
  complete = false;
  readonly #blocks: Block[] = [];
  readonly #open = new Map<unknown, Block>();
  #hasNames: boolean | undefined;

  protected contents(): Content[] {
    return this.#blocks.flatMap(assemble);
  }

  protected apply(json: unknown, name: string | undefined): EventRole {
    const event = objectOf(json);
    const type = this.typeOf(event.type, name);
    if (type !== 'ping' && (this.#hasNames ??= name !== undefined) !== (name !== undefined)) {
      this.distrust('only some of its events are named');
    }
    switch (type) {
      case 'ping':
        return 'framing';
      case 'message_start':
        return this.#startMessage(objectOf(event.message));
      case 'content_block_start': {
        if (this.#open.has(event.index)) this.distrust('two open blocks share an index');
        this.complete = false;
        const block = this.#addBlock(event.content_block);
        this.#open.set(event.index, block);
        return block.role;
      }
      case 'content_block_delta': {
        const block = this.#open.get(event.index);
        if (block) return extend(block, event.delta);
        this.distrust('a delta belongs to no open block');
        return this.#addStray(json);
      }
      case 'content_block_stop':
        this.#open.delete(event.index);
        return 'framing';
      case 'message_delta':
        this.usage = readUsage(event.usage, this.usage);
        return 'held';
      case 'message_stop':
      case 'error':
        this.complete = true;
        this.providerFailed ||= type === 'error';
        return 'held';
      default:
        return this.#addStray(json);
    }
  }

  #startMessage(message: JsonObject): EventRole {
    this.complete = false;
    this.usage = readUsage(message.usage, this.usage);
    const blocks = listOf(message.content);
    for (const block of blocks) this.#addBlock(block);
    return blocks.length > 0 ? 'held' : 'framing';
  }

  #addBlock(start: unknown): Block {
    const role = roleOf(readBlock(start, 'assistant_message'));
    return append(this.#blocks, { start: start ?? null, role, fragments: [], strays: [] });
  }

  #addStray(event: unknown): EventRole {
    return append<Block>(this.#blocks, { start: undefined, role: 'held', fragments: [], strays: [event] }).role;
  }
}

function extend(block: Block, delta: unknown): EventRole {
  const fields = objectOf(delta);
  const fragment = fragmentFor(stringOf(objectOf(block.start).type) ?? '', fields);
  if (fragment !== undefined) block.fragments.push(fragment);
  else if (!ANNOTATIONS.has(fields.type)) {
    block.strays.push(delta ?? null);
    block.role = 'held';
  }
  return block.role;
}

function fragmentFor(blockType: string, delta: JsonObject): string | undefined {
  if (blockType === 'text' && delta.type === 'text_delta') return stringOf(delta.text);
  if (blockType === 'thinking' && delta.type === 'thinking_delta') return stringOf(delta.thinking);
  if (looksLikeCall(blockType) && delta.type === 'input_json_delta') return stringOf(delta.partial_json);
  return undefined;
}

function assemble({ start, fragments, strays }: Block): Content[] {
  const blocks = start === undefined ? [] : wholeBlocks(start, fragments.join(''));
  const contents = blocks.flatMap((block) => readBlock(block, 'assistant_message'));
  return [...contents, ...strayContents(strays)];
}

function wholeBlocks(start: unknown, streamed: string): unknown[] {
  if (!isObject(start) || streamed === '') return [start];
  if (start.type === 'text' || start.type === 'thinking') {
    return [{ ...start, [start.type]: (stringOf(start[start.type]) ?? '') + streamed }];
  }
  const call = { ...start, input: tryParseJson(streamed) ?? streamed };
  // Arguments both in the start and in deltas: clients differ on which wins, so both are judged.
  return Object.keys(start.input ?? {}).length > 0 ? [start, call] : [call];
}
