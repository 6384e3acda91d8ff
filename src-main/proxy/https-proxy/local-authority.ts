import { X509Certificate } from 'node:crypto';
import { createSecureContext, type SecureContext } from 'node:tls';
import { z } from 'zod';
import { readIfPresent, writePrivate } from '../../home/files.ts';

/** A run keeps the certificate that it started with, so that must have long to live. */
const RENEW_BEFORE_MS = 90 * 86_400_000;

const storedSchema = z.object({
  version: z.literal(1),
  hosts: z.array(z.string()),
  authority: z.string(),
  server: z.string(),
  serverKey: z.string(),
});

/** What lets Gatehouse answer for some hosts. */
export interface Identity {
  hosts: readonly string[];
  /** The CA that a client must trust, as PEM. */
  authority: string;
  context: SecureContext;
}

/** The local CA. It is made anew when the hosts change, and whoever holds an older identity goes on using that. */
export class LocalAuthority {
  readonly #file: string;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(file: string) {
    this.#file = file;
  }

  identityFor(unsorted: readonly string[]): Promise<Identity> {
    const hosts = [...new Set(unsorted)].toSorted();
    // One at a time, so that runs which start together share one CA.
    const identity = this.#turn.then(() => this.#load(hosts) ?? this.#make(hosts));
    this.#turn = identity.catch(() => {});
    return identity;
  }

  #load(hosts: string[]): Identity | undefined {
    try {
      const stored = storedSchema.parse(JSON.parse(String(readIfPresent(this.#file))));
      const { validFrom, validTo } = new X509Certificate(stored.server);
      const lasts = Date.parse(validFrom) < Date.now() && Date.now() + RENEW_BEFORE_MS < Date.parse(validTo);
      return lasts && stored.hosts.join() === hosts.join() ? identityOf(stored) : undefined;
    } catch {
      // Missing, damaged or of another version. Nothing trusts it for good, so a new one loses nothing.
      return undefined;
    }
  }

  async #make(hosts: string[]): Promise<Identity> {
    const { makeCertificates } = await import('./certificates.ts');
    const stored = { version: 1 as const, hosts, ...(await makeCertificates(hosts)) };
    writePrivate(this.#file, JSON.stringify(stored));
    return identityOf(stored);
  }
}

function identityOf({ hosts, authority, server, serverKey }: z.infer<typeof storedSchema>): Identity {
  return { hosts, authority, context: createSecureContext({ cert: server, key: serverKey }) };
}
