import type { NetworkSettings } from './network.ts';

/** A launch of `gatehouse run`. */
export interface Run {
  agent: string;
  place: { repo: string | null; branch: string | null };
  /** The proxy and CA settings of the shell that it was started from. */
  network?: NetworkSettings;
}

/** One run's leave to use Gatehouse as its `HTTPS_PROXY`, by the digest of its credentials. */
export interface GrantRecord {
  digest: string;
  agent: string;
  run: string;
  providers: [name: string, url: string][];
}

/** What a headless service knows only in memory, and leaves to the app that takes over from it. */
export interface Legacy {
  runs: [id: string, run: Run][];
  grants: GrantRecord[];
}
