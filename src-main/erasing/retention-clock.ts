import { isDeepStrictEqual } from 'node:util';
import type { Retention } from '../contract/erasing.ts';
import type { Home } from '../home/paths.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import { LIVE_MS } from '../record/erasure/expiry.ts';
import { DAY_MS } from '../record/erasure/units.ts';
import { recordBytes } from './disk-use.ts';

/** A pass reads the whole record's lists, so sessions that come of age close together go in one. */
const AGE_REST_MS = 6 * 3_600_000;
const AFTER_TRAFFIC_MS = 10 * 60_000;
/** Timers stand still while a laptop sleeps, and overflow after 24 days. */
const LONGEST_WAIT_MS = DAY_MS;

/** Decides when retention looks at the record: at the start, at a new limit, after traffic, and when a session is due. */
export class RetentionClock {
  readonly #home: Home;
  readonly #pass: () => Promise<number | undefined>;
  #retention: Retention = { days: null, bytes: null };
  #ageDue = 0;
  #timer: NodeJS.Timeout | undefined;
  #wakesAt = Infinity;

  /** `pass` erases what is due, and gives the time at which the oldest session left was last active. */
  constructor(home: Home, keeper: PolicyKeeper, pass: () => Promise<number | undefined>) {
    this.#home = home;
    this.#pass = pass;
    const follow = (): void => {
      if (isDeepStrictEqual(this.#retention, keeper.policy.retention)) return;
      this.#retention = keeper.policy.retention;
      this.#ageDue = 0;
      this.#wakeIn(0);
    };
    keeper.on('change', follow);
    follow();
  }

  noteTraffic(): void {
    this.#wakeIn(AFTER_TRAFFIC_MS);
  }

  stop(): void {
    this.#retention = { days: null, bytes: null };
    clearTimeout(this.#timer);
  }

  /** With no limit there is no timer. */
  #wakeIn(ms: number): void {
    const { days, bytes } = this.#retention;
    if ((days === null && bytes === null) || performance.now() + ms >= this.#wakesAt) return;
    clearTimeout(this.#timer);
    this.#wakesAt = performance.now() + ms;
    this.#timer = setTimeout(() => void this.#look(), ms).unref();
  }

  async #look(): Promise<void> {
    this.#wakesAt = Infinity;
    const { days, bytes } = this.#retention;
    const isTooLarge = async (): Promise<boolean> =>
      bytes !== null && (await recordBytes(this.#home).catch(() => 0)) > bytes;
    if ((days !== null && Date.now() >= this.#ageDue) || (await isTooLarge())) {
      const oldest = (await this.#pass()) ?? 0;
      this.#ageDue = Math.max(oldest + (days ?? 0) * DAY_MS, Date.now() + AGE_REST_MS);
      // What is left is live, and will not be for long.
      if (await isTooLarge()) this.#wakeIn(LIVE_MS);
    }
    if (days !== null) this.#wakeIn(Math.min(this.#ageDue - Date.now(), LONGEST_WAIT_MS));
  }
}
