import type { Parts } from '../operations/parts.ts';

/** What each step of the start is given. */
export interface Base extends Pick<Parts, 'home' | 'onStop'> {
  /** To be called when something that the status speaks of has changed. */
  announceStatus: () => void;
}
