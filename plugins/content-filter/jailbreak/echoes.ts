import type { Sighting } from '../text/signals.ts';
import { PAIRINGS } from './pairings.ts';
import { PLOYS } from './ploys.ts';

const WIDE = new Set<Sighting['signal']>([...PAIRINGS, ...PLOYS]);

/** A wide pattern is no further evidence where a stronger one has matched the same words. */
export function withoutEchoes(sightings: Sighting[]): Sighting[] {
  const isEcho = ({ signal, range: [start, end] }: Sighting): boolean =>
    WIDE.has(signal) &&
    sightings.some((other) => other.signal.weight > signal.weight && other.range[0] < end && start < other.range[1]);
  return sightings.filter((each) => !isEcho(each));
}
