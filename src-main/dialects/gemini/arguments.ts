import { isObject, MAX_DEPTH, objectOf, stringOf, type JsonObject } from '../../outline/json.ts';

type Step = string | number;

const STEP = /\.([^.[\]]+)|\[(\d+)\]|\['([^'\\]*)'\]|\["([^"\\]*)"\]/gy;

/** Builds a call's arguments from `partialArgs`, each of which has one value, or a piece of a string, and its path. */
export class StreamedArguments {
  readonly value: JsonObject;
  /** The paths of the strings that have more to come. */
  readonly #unfinished = new Set<string>();

  constructor(begun: unknown) {
    this.value = structuredClone(objectOf(begun));
  }

  /** False when clients could differ on what it means. */
  take(partial: unknown): boolean {
    const { jsonPath, stringValue, numberValue, boolValue, nullValue, willContinue } = objectOf(partial);
    const path = stringOf(jsonPath) ?? '';
    const continues = this.#unfinished.has(path);
    if (willContinue === true) this.#unfinished.add(path);
    else this.#unfinished.delete(path);

    const given = stringValue ?? numberValue ?? boolValue ?? (nullValue === undefined ? undefined : null);
    if (given === undefined) return true;
    const steps = stepsOf(path);
    const last = steps?.pop();
    const holder = steps && last !== undefined ? descend(this.value, steps, last) : undefined;
    if (!holder || last === undefined || (typeof given === 'object' && given !== null)) return false;

    const before = own(holder, last);
    const joins = typeof before === 'string' && typeof given === 'string' && (continues || given === '');
    return (before === undefined || joins) && put(holder, last, joins ? before + given : given);
  }
}

function stepsOf(path: string): Step[] | undefined {
  const matches = [...path.slice(1).matchAll(STEP)];
  const matched = matches.reduce((length, [step]) => length + step.length, 1);
  if (!path.startsWith('$') || matched !== path.length || matches.length > MAX_DEPTH) return undefined;
  return matches.map(([, key, index, single, double]) => key ?? single ?? double ?? Number(index));
}

/** The object or list that the steps lead to, made on the way where it is missing. */
function descend(root: object, steps: readonly Step[], last: Step): object | undefined {
  let holder = root;
  for (const [position, step] of steps.entries()) {
    const inner = own(holder, step) ?? (typeof (steps[position + 1] ?? last) === 'number' ? [] : {});
    if (typeof inner !== 'object' || !put(holder, step, inner)) return undefined;
    holder = inner;
  }
  return holder;
}

const own = (holder: object, step: Step): unknown => Object.getOwnPropertyDescriptor(holder, step)?.value;

/** Defined and not assigned, so that `__proto__` is a key like any other. A list takes no gaps. */
function put(holder: object, step: Step, value: unknown): boolean {
  const fits = Array.isArray(holder) ? typeof step === 'number' && step <= holder.length : isObject(holder);
  return fits && Reflect.defineProperty(holder, step, { value, enumerable: true, writable: true, configurable: true });
}
