import type { Usage } from '../contract/exchange.ts';
import { tryParseJson } from '../outline/json.ts';
import { append, strayContents } from './contents.ts';
import type { EventRole, ReplyReading, StreamFold } from './dialect.ts';
import type { ServerEvent } from './event-stream.ts';
import { ItemList } from './item-list.ts';
import type { Content } from './items.ts';
import { CUT_SHORT } from './reply-reader.ts';

/** What every stream of JSON events needs: usage, the provider's own errors, and doubt. */
export abstract class JsonFold implements StreamFold {
  abstract readonly complete: boolean;
  protected usage: Usage | undefined;
  protected providerFailed = false;
  /** OpenAI's end marker, which some gateways put on every stream. */
  protected sawDone = false;
  /** Why a client might assemble something else than we do. Reading goes on, so that a later call is still judged. */
  #doubt: string | undefined;
  readonly #strays: unknown[] = [];

  take({ name, data }: ServerEvent): EventRole {
    if (data === '') return 'framing';
    if (data === '[DONE]') {
      this.sawDone = true;
      return 'held';
    }
    const json = tryParseJson(data);
    const role = json === undefined ? this.distrust('an event is not valid JSON') : this.apply(json, name);
    return this.#doubt === undefined ? role : 'held';
  }

  reading(): ReplyReading {
    const items = new ItemList().add(this.contents()).add(strayContents(this.#strays)).place();
    // The provider's own error passes on, so that the agent retries. A call that it interrupted must not.
    const cutCall = this.providerFailed && items.some(({ kind }) => kind === 'tool_call');
    return { items, usage: this.usage, unreadable: cutCall ? CUT_SHORT : this.#doubt };
  }

  protected abstract apply(json: unknown, name: string | undefined): EventRole;

  protected abstract contents(): Content[];

  protected readonly distrust = (cause: string): EventRole => {
    this.#doubt ??= cause;
    return 'held';
  };

  /** Keeps what fits nowhere, for an item of kind `other` at the end. */
  protected stray(value: unknown): EventRole {
    append(this.#strays, value);
    return 'held';
  }

  /** Clients pick events by name and then go by type, so with two answers we cannot know what they will do. */
  protected typeOf(type: unknown, name: string | undefined): string | undefined {
    if (typeof type !== 'string') return name;
    if (name !== undefined && name !== type) this.distrust('an event is named unlike its type');
    return type;
  }
}
