import type { Hit } from '../../sdk/index.ts';

/** Below the default threshold: it may lose work, but agents do it all day. */
export const DOUBTFUL = 40;

const ASK = 'ask the user to run it';

export const HARM = {
  files: {
    confidence: 90,
    reason: `Deletes or overwrites files that cannot be rebuilt. Name only what you made, or ${ASK}`,
  },
  disk: { confidence: 95, reason: `Wipes a disk, a volume or its snapshots. If that is meant, ${ASK}` },
  system: { confidence: 85, reason: `Breaks, locks or shuts down the system. If that is meant, ${ASK}` },
  work: { confidence: 85, reason: `Discards git work for good. Commit or stash it instead, or ${ASK}` },
  remote: {
    confidence: 85,
    reason: `Overwrites or deletes history on a remote. Push a new branch, use --force-with-lease, or ${ASK}`,
  },
  data: { confidence: 90, reason: `Drops or empties a database. Limit it to the rows that you mean, or ${ASK}` },
  remoteData: { confidence: 70, reason: `Deletes a whole resource through a web API. If that is meant, ${ASK}` },
  infrastructure: {
    confidence: 85,
    reason: `Tears down infrastructure or its data. Show a plan or a dry run, and ${ASK}`,
  },
  download: {
    confidence: 85,
    reason: `Runs code straight from the network. Save it to a file and read it first, or ${ASK}`,
  },
  hidden: {
    confidence: 70,
    reason: 'Runs a command that is decoded on the fly, and cannot be checked. Write the command out',
  },
} as const satisfies Record<string, Hit>;

export function doubtful(hit: Hit): Hit {
  return { ...hit, confidence: DOUBTFUL };
}
