import { isObject, objectOf, type JsonObject } from '../../outline/json.ts';
import { isEmpty, stricter } from '../contents.ts';
import type { EventRole } from '../dialect.ts';
import { MAX_ITEMS, tooManyItems, type Content } from '../items.ts';
import { JsonFold } from '../json-fold.ts';
import { readUsage } from '../openai/usage.ts';
import { Choice } from './choice.ts';

export class CompletionFold extends JsonFold {
  readonly #choices = new Map<unknown, Choice>();

  /** `[DONE]` proves nothing: some providers leave it out, and gateways add it to a stream that broke. */
  get complete(): boolean {
    const choices = [...this.#choices.values()];
    return this.providerFailed || (choices.length > 0 && choices.every(({ isFinished }) => isFinished));
  }

  protected apply(json: unknown, name: string | undefined): EventRole {
    const { choices, usage, error, type = name } = objectOf(json);
    this.usage = readUsage(usage) ?? this.usage;
    const failed = !isEmpty(error) || name === 'error';
    this.providerFailed ||= failed;

    let role: EventRole = failed ? 'held' : 'framing';
    if (Array.isArray(choices)) {
      for (const choice of choices)
        role = stricter(role, isObject(choice) ? this.#takeChoice(choice) : this.stray(choice));
      return role;
    }
    const saysNothing = isEmpty(choices) && (failed || isObject(usage) || type === 'ping');
    return saysNothing ? role : this.stray(json);
  }

  protected contents(): Content[] {
    const choices = [...this.#choices].toSorted(([one], [other]) => Number(one) - Number(other));
    return choices.flatMap(([, choice]) => choice.contents());
  }

  #takeChoice(fields: JsonObject): EventRole {
    const index = fields.index ?? 0;
    if (typeof index !== 'number') this.distrust('a choice has an odd index');
    const choice = this.#choiceAt(typeof index === 'number' ? index : 0);
    const role = choice.take(fields);
    if (role !== 'framing' && this.sawDone) this.distrust('it goes on after its end');
    if (role !== 'framing') choice.isFinished = false;
    if (isEmpty(fields.finish_reason)) return role;
    choice.isFinished = true;
    this.providerFailed ||= fields.finish_reason === 'error';
    return 'held';
  }

  #choiceAt(index: number): Choice {
    const choice = this.#choices.getOrInsertComputed(index, () => new Choice(this.distrust));
    if (this.#choices.size > MAX_ITEMS) throw tooManyItems();
    return choice;
  }
}
