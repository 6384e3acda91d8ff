import type { ItemKind } from '../../contract/exchange.ts';
import { isObject, objectOf, type JsonObject } from '../../outline/json.ts';
import { append, isEmpty, roleOf, stricter } from '../contents.ts';
import type { EventRole } from '../dialect.ts';
import { content, otherContent, type Content } from '../items.ts';
import { StreamedArguments } from './arguments.ts';
import { many } from './fields.ts';
import { functionCall, readPart } from './parts.ts';

interface Text {
  textKind: ItemKind;
  fragments: string[];
}

interface StreamedCall {
  first: JsonObject;
  streamed: StreamedArguments;
}

/**
 * What the model says in one turn. Neighbouring parts of text are joined, because a stream cuts them anywhere:
 * so the items are the same streamed, whole and in history.
 */
export class ModelTurn {
  isFinished = false;
  readonly #distrust: (cause: string) => unknown;
  readonly #entries: (Text | StreamedCall | Content)[] = [];
  #openCall: StreamedCall | undefined;

  constructor(distrust: (cause: string) => unknown = () => {}) {
    this.#distrust = distrust;
  }

  get isInsideCall(): boolean {
    return this.#openCall !== undefined;
  }

  take(parts: unknown): EventRole {
    let role: EventRole = 'framing';
    for (const part of many(parts)) role = stricter(role, this.#takePart(part));
    return role;
  }

  contents(): Content[] {
    return this.#entries.flatMap((entry) => {
      if ('fragments' in entry) return [content(entry.textKind, entry.fragments.join(''))];
      if (!('streamed' in entry)) return [entry];
      const { name, args, id } = entry.first;
      // A client that does not join arguments runs the call as it began.
      return [entry.streamed.value, ...(isEmpty(args) ? [] : [args])].map((each) => functionCall(name, each, id));
    });
  }

  #takePart(part: unknown): EventRole {
    if (!isObject(part)) return this.#add(readPart(part, 'assistant_message'));
    const textKind = part.thought === true ? 'thinking' : 'assistant_message';
    // Nearly every part is only text, and is not worth taking apart.
    if (typeof part.text === 'string' && Object.keys(part).length === 1) return this.#extend(textKind, part.text);

    const { text, thought, functionCall: call, ...rest } = part;
    let role: EventRole = 'framing';
    if (typeof text === 'string') role = this.#extend(textKind, text);
    else if (text !== undefined) rest.text = text;
    if (isObject(call) && this.#takeStreamed(call)) role = 'held';
    else if (call !== undefined) rest.functionCall = call;
    return isEmpty(rest) ? role : stricter(role, this.#add(readPart({ ...rest, thought }, 'assistant_message')));
  }

  #extend(textKind: ItemKind, fragment: string): EventRole {
    if (fragment === '') return 'framing';
    const last = this.#entries.at(-1);
    if (last && 'fragments' in last && last.textKind === textKind) last.fragments.push(fragment);
    else append(this.#entries, { textKind, fragments: [fragment] });
    return 'content';
  }

  /** False for a call that comes whole. */
  #takeStreamed(call: JsonObject): boolean {
    const begins = !isEmpty(call.name) || !isEmpty(call.args) || !this.#openCall;
    if (begins && this.#openCall) this.#distrust('a call begins inside another');
    if (begins && call.willContinue !== true && isEmpty(call.partialArgs)) return false;
    if (begins && isEmpty(call.name)) this.#distrust('a call has no name');
    let open = this.#openCall;
    if (begins || !open) append(this.#entries, (open = { first: call, streamed: new StreamedArguments(call.args) }));

    const partials = many(call.partialArgs);
    for (const partial of partials) {
      if (open.streamed.take(partial)) continue;
      this.#distrust("a call's arguments can be joined in more than one way");
      this.#add([otherContent(partial)]);
    }
    const continues = call.willContinue === true || objectOf(partials.at(-1)).willContinue === true;
    this.#openCall = continues ? open : undefined;
    return true;
  }

  #add(contents: Content[]): EventRole {
    for (const each of contents) append(this.#entries, each);
    return contents.length === 0 ? 'framing' : roleOf(contents);
  }
}
