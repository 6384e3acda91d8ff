import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache';
import { digestOf } from '../../signing/digest.ts';
import type { Identity } from './local-authority.ts';
import type { Provider } from './providers.ts';

/** One run's leave to use Gatehouse as a proxy. */
export interface Grant {
  agent: string;
  run: string;
  identity: Identity;
  /** As they were at its start. The agent still calls one that has been changed since. */
  providers: readonly Provider[];
}

/** Any local user can reach the port, so without these it would be an open relay with the user's proxy password. */
export class Grants {
  /** By the digest of their credentials, so that the time of a look-up tells nothing about those. */
  readonly #grants = new LRUCache<string, Grant>({ max: 1000 });

  /** Gives the `user:password` that proves it. */
  add(grant: Grant): string {
    const credentials = `${grant.run}:${randomBytes(24).toString('hex')}`;
    this.#grants.set(digestOf(credentials), grant);
    return credentials;
  }

  /** By digest, the most recently used first. */
  all(): [digest: string, grant: Grant][] {
    return [...this.#grants];
  }

  restore(digest: string, grant: Grant): void {
    this.#grants.set(digest, grant);
  }

  of({ headers }: IncomingMessage): Grant | undefined {
    const [, encoded = ''] = /^basic +(\S+)$/i.exec(headers['proxy-authorization'] ?? '') ?? [];
    return this.#grants.get(digestOf(Buffer.from(encoded, 'base64')));
  }
}
