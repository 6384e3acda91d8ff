/** Why an upstream was not reached, in words that name the fix. */

import { messageOf, systemCodeOf } from '../contract/errors.ts';
import { authorityOf, type Address } from './address.ts';

const WHERE = 'in the shell that starts `gatehouse run`, or where Gatehouse itself starts';
const UNKNOWN_ISSUER = /SELF_SIGNED|UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|CERT_UNTRUSTED|CERT_SIGNATURE_FAILURE/;

type Proxy = Address & { variable: string };

/** Its message is the cause, as a clause. */
export class NetworkError extends Error {
  readonly fix: string;

  constructor(cause: string, fix: string) {
    super(cause);
    this.fix = fix;
  }
}

/** `otherwise` is the fix for a cause that we know no better one for. */
export function describeUnreachable(place: string, error: unknown, otherwise = 'Check your network.'): string {
  const fix = error instanceof NetworkError ? error.fix : otherwise;
  return `Gatehouse could not reach ${place}: ${causeOf(error)}. ${fix}`;
}

export function unusableProxy(variable: string): NetworkError {
  return new NetworkError(
    `${variable} is not an http:// or https:// URL`,
    `Set it to http://USER:PASSWORD@HOST:PORT, with special characters percent-encoded, ${WHERE}. SOCKS is not supported.`,
  );
}

export function proxyDown(proxy: Proxy, error: unknown): NetworkError {
  if (error instanceof NetworkError) return error;
  return new NetworkError(
    `the proxy ${authorityOf(proxy)} did not answer (${causeOf(error)})`,
    `Check your VPN, and ${proxy.variable} ${WHERE}.`,
  );
}

export function proxyRefusal(proxy: Proxy, status: number | undefined): NetworkError {
  if (status === 407) {
    return new NetworkError(
      `the proxy ${authorityOf(proxy)} wants a valid user and password (407)`,
      `Set ${proxy.variable} to http://USER:PASSWORD@HOST:PORT ${WHERE}. For NTLM or Kerberos, point it at a local relay such as px.`,
    );
  }
  return new NetworkError(
    `the proxy ${authorityOf(proxy)} refused the connection (${status})`,
    'Ask its administrator to allow this host, or list the host in NO_PROXY.',
  );
}

/** For a handshake that failed on the certificate. */
export function badCertificate(host: string, error: unknown, unreadableFiles: readonly string[]): NetworkError {
  if (!UNKNOWN_ISSUER.test(systemCodeOf(error) ?? '')) {
    return new NetworkError(
      `the certificate of ${host} is not valid (${causeOf(error)})`,
      "Check the address and this computer's clock, and whether the network wants you to sign in first.",
    );
  }
  const unreadable = unreadableFiles.map((file) => ` ${file} could not be read.`).join('');
  return new NetworkError(
    `the certificate of ${host} is not trusted (${causeOf(error)})`,
    `If your company inspects TLS, set NODE_EXTRA_CA_CERTS to its CA's PEM file ${WHERE}.${unreadable}`,
  );
}

function causeOf(error: unknown): string {
  // Node reports a failure of every address of a host with no message.
  return messageOf(error).trim() || (systemCodeOf(error) ?? 'no cause was given');
}
