/** Sends values on in groups, one group at a time. A value leaves at once, unless a group is under way. */
export class GroupCommit<Value> {
  readonly #commit: (values: Value[]) => Promise<void>;
  #next: { values: Value[]; done: Promise<void> } | undefined;
  #last: Promise<void> = Promise.resolve();

  constructor(commit: (values: Value[]) => Promise<void>) {
    this.#commit = commit;
  }

  /** Settles as its group's commit does. */
  add(value: Value): Promise<void> {
    if (!this.#next) {
      const values: Value[] = [];
      const done = this.#last.then(() => {
        this.#next = undefined;
        return this.#commit(values);
      });
      this.#next = { values, done };
      this.#last = done.catch(() => {});
    }
    this.#next.values.push(value);
    return this.#next.done;
  }

  /** Settles when all that was added so far is committed, or has failed. */
  get settled(): Promise<void> {
    return this.#last;
  }
}
