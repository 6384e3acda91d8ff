/** How long a value that is in no hurry waits for others. */
const GATHER_MS = 10;

interface Group<Value> {
  values: Value[];
  release: () => void;
  done: Promise<void>;
}

/** Sends values on in order, and in groups. Commits must settle in the order in which they began. */
export class GroupCommit<Value> {
  readonly #commit: (values: Value[]) => Promise<void>;
  #next: Group<Value> | undefined;
  #last: Promise<void> = Promise.resolve();

  constructor(commit: (values: Value[]) => Promise<void>) {
    this.#commit = commit;
  }

  /** Settles as its group's commit does. An urgent value leaves at once, with those that were waiting. */
  add(value: Value, urgent: boolean): Promise<void> {
    const group = (this.#next ??= this.#open());
    group.values.push(value);
    if (urgent) group.release();
    return group.done;
  }

  /** Settles when all that was added so far is committed, or has failed. */
  flush(): Promise<void> {
    this.#next?.release();
    return this.#last;
  }

  #open(): Group<Value> {
    const values: Value[] = [];
    const { promise: released, resolve: release } = Promise.withResolvers<void>();
    const timer = setTimeout(release, GATHER_MS);
    const done = released.then(() => {
      clearTimeout(timer);
      this.#next = undefined;
      return this.#commit(values);
    });
    this.#last = done.catch(() => {});
    return { values, release, done };
  }
}
