import type { Usage } from '../../contract/exchange.ts';
import { countOf, isObject, objectOf, parseJson, tryParseJson, type JsonObject } from '../../outline/json.ts';
import { isEmpty, stricter } from '../contents.ts';
import type { EventRole, ReplyReading } from '../dialect.ts';
import { MAX_ITEMS, tooManyItems, type Content } from '../items.ts';
import { JsonFold } from '../json-fold.ts';
import { CUT_SHORT } from '../reply-reader.ts';
import { many } from './fields.ts';
import { ModelTurn } from './model-turn.ts';

/** A chunk with none of these is not Gemini's. */
const KNOWN_FIELDS = [
  'candidates',
  'usageMetadata',
  'promptFeedback',
  'error',
  'totalTokens',
  'responseId',
  'traceId',
  'response',
];

/** Each chunk of a stream is a whole response, so one fold reads streams, lists of chunks and single responses. */
export class CandidateFold extends JsonFold {
  readonly #candidates = new Map<number, ModelTurn>();
  #promptBlocked = false;

  static readWhole(this: void, text: string): ReplyReading {
    const json = parseJson(text);
    const fold = new CandidateFold();
    for (const chunk of Array.isArray(json) ? json : [json]) fold.apply(chunk);
    const reading = fold.reading();
    const isCut = Array.isArray(json) ? !fold.complete : fold.#turns.some((turn) => turn.isInsideCall);
    return isCut ? { ...reading, unreadable: CUT_SHORT } : reading;
  }

  /** There is no end marker: the reply is whole once each candidate has given its reason to finish. */
  get complete(): boolean {
    const turns = this.#turns;
    if (turns.length === 0) return this.providerFailed || this.#promptBlocked;
    return this.providerFailed || turns.every((turn) => turn.isFinished && !turn.isInsideCall);
  }

  /** Gemini sends an error as bare JSON. And Google's SDK takes an indented `data:` line for an event. */
  takeLoose(lines: string): EventRole {
    const json = tryParseJson(lines);
    if (isObject(objectOf(json).error)) return stricter('held', this.apply(json));
    const indented = /^\s*data:(.*)/s.exec(lines)?.[1];
    if (indented !== undefined) this.take({ name: undefined, data: indented });
    return lines.trim() === '' ? 'framing' : this.distrust('it has lines outside its events');
  }

  protected apply(json: unknown): EventRole {
    const role = this.#takeResponse(json);
    // Code Assist wraps each response. Either level is read, since each has its clients.
    const { response } = objectOf(json);
    return isEmpty(response) ? role : stricter(role, this.#takeResponse(response));
  }

  protected contents(): Content[] {
    return this.#turns.flatMap((turn) => turn.contents());
  }

  get #turns(): ModelTurn[] {
    return [...this.#candidates].toSorted(([one], [other]) => one - other).map(([, turn]) => turn);
  }

  #takeResponse(json: unknown): EventRole {
    if (!isObject(json) || !(KNOWN_FIELDS.some((field) => field in json) || isEmpty(json))) return this.stray(json);
    this.usage = readUsage(objectOf(json.usageMetadata)) ?? this.usage;
    const failed = !isEmpty(json.error);
    const blocked = !isEmpty(objectOf(json.promptFeedback).blockReason);
    this.providerFailed ||= failed;
    this.#promptBlocked ||= blocked;

    let role: EventRole = failed || blocked ? 'held' : 'framing';
    for (const [position, candidate] of many(json.candidates).entries()) {
      role = stricter(role, isObject(candidate) ? this.#takeCandidate(candidate, position) : this.stray(candidate));
    }
    return role;
  }

  #takeCandidate({ index, content, finishReason }: JsonObject, position: number): EventRole {
    const key = countOf(index) ?? position;
    const turn = this.#candidates.getOrInsertComputed(key, () => new ModelTurn(this.distrust));
    if (this.#candidates.size > MAX_ITEMS) throw tooManyItems();

    const role = turn.take(isObject(content) ? content.parts : content);
    if (role !== 'framing') turn.isFinished = false;
    if (isEmpty(finishReason) || finishReason === 'FINISH_REASON_UNSPECIFIED') return role;
    turn.isFinished = true;
    return 'held';
  }
}

/** The prompt's count includes cached tokens, and thinking is counted apart from the candidates. */
function readUsage(counts: JsonObject): Usage | undefined {
  if (counts.promptTokenCount === undefined && counts.candidatesTokenCount === undefined) return undefined;
  const count = (field: string): number => countOf(counts[field]) ?? 0;
  const cacheRead = count('cachedContentTokenCount');
  return {
    input: Math.max(0, count('promptTokenCount') - cacheRead) + count('toolUsePromptTokenCount'),
    output: count('candidatesTokenCount') + count('thoughtsTokenCount'),
    cacheRead,
    cacheWrite: 0,
  };
}
