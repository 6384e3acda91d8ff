import { isObject, objectOf, stringOf, tryParseJson, type JsonObject } from '../../outline/json.ts';
import { endOfValue, startOfDocument } from '../../outline/scan.ts';
import { append, isEmpty } from '../contents.ts';
import type { Content } from '../items.ts';
import { readSafely } from '../reply-reader.ts';
import { readCall } from './message.ts';

interface Call {
  id: string | undefined;
  name: string | undefined;
  isCustom: boolean;
  fragments: string[];
  /** Another call has the same index, and some clients will join the two. */
  sharesIndex: boolean;
}

/** Joins the fragments of one choice's streamed calls. */
export class StreamedCalls {
  readonly #distrust: (cause: string) => unknown;
  readonly #calls: Call[] = [];
  readonly #atIndex = new Map<unknown, Call>();
  /** Calls of an unknown type, or with arguments that are no string. These come whole. */
  readonly #whole: unknown[] = [];

  constructor(distrust: (cause: string) => unknown) {
    this.#distrust = distrust;
  }

  /** False for a blank call, which some providers put into every chunk. */
  take(fragment: unknown): boolean {
    const fields = objectOf(fragment);
    const isCustom = isEmpty(fields.function) && !isEmpty(fields.custom);
    const body = objectOf(isCustom ? fields.custom : fields.function);
    const piece = (isCustom ? body.input : body.arguments) ?? '';
    const isKnown = isEmpty(fields.type) || fields.type === 'function' || fields.type === 'custom';
    if (!isObject(fragment) || !isKnown || typeof piece !== 'string' || !(isCustom || isEmpty(fields.custom))) {
      append(this.#whole, fragment);
      return true;
    }
    const name = stringOf(body.name) || undefined;
    if (name === undefined && piece === '' && isEmpty(fields.id)) return false;
    const call = this.#callOf(fields, name);
    if (name !== undefined && (call.name ??= name) !== name) this.#distrust('a call changes its name');
    call.isCustom ||= isCustom;
    call.fragments.push(piece);
    return true;
  }

  contents(): Content[] {
    return [...this.#calls.flatMap((call) => this.#assemble(call)), ...this.#whole.map(readCall)];
  }

  /** Some providers leave the index out, or give every call the same one. A name with a new id then begins a call. */
  #callOf({ index = null, id: givenId }: JsonObject, name: string | undefined): Call {
    const id = stringOf(givenId) || undefined;
    if (index !== null && typeof index !== 'number' && index !== LEGACY) this.#distrust('a call has an odd index');
    const open = this.#atIndex.get(index);
    const isAnother = id === undefined ? index === null : id !== (open?.id ?? id);
    if (open && !(isAnother && name !== undefined && open.name !== undefined)) {
      open.id ??= id;
      return open;
    }
    if (open) open.sharesIndex = true;
    const call = append(this.#calls, { id, name, isCustom: false, fragments: [], sharesIndex: open !== undefined });
    this.#atIndex.set(index, call);
    return call;
  }

  #assemble({ id, name, isCustom, fragments, sharesIndex }: Call): Content[] {
    const text = fragments.join('');
    const isWhole = !isCustom && tryParseJson(text) !== undefined;
    if (name === undefined) this.#distrust('a call has no name');
    if (sharesIndex && !isWhole) this.#distrust('two calls share an index');
    if (isCustom) return [readCall({ id, custom: { name, input: text } })];
    const tellings = isWhole ? [text] : [...leadingObject(text), text];
    return tellings.map((json) => readCall({ id, function: { name, arguments: json } }));
  }
}

/** Stands for the index of the one call in `function_call`. */
export const LEGACY = Symbol('function_call');

/** Some agents start a call as soon as its arguments parse, whatever follows them. */
function leadingObject(text: string): string[] {
  const bytes = Buffer.from(text);
  const end = readSafely(() => endOfValue(bytes, startOfDocument(bytes), 0));
  const leading = typeof end === 'number' ? bytes.toString('utf8', 0, end) : '';
  return isObject(tryParseJson(leading)) ? [leading] : [];
}
