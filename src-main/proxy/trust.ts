import { readFileSync } from 'node:fs';
import tls, { type SecureContext } from 'node:tls';

export interface Trust {
  context: SecureContext;
  unreadableFiles: string[];
}

/** Node's own list and the operating system's, as PEM. Slow the first time, so never asked for at start-up. */
export function machineAuthorities(): string[] {
  return [...new Set([...tls.rootCertificates, ...tls.getCACertificates('system')])];
}

/** The files are read here, because Node reads them only from its own environment, and Electron may not at all. */
export function loadTrust(caFiles: readonly string[]): Trust {
  const ca = machineAuthorities();
  const unreadableFiles: string[] = [];
  for (const file of caFiles) {
    const pem = readAuthorities(file);
    if (pem === undefined) unreadableFiles.push(file);
    else ca.push(pem);
  }
  return { context: tls.createSecureContext({ ca }), unreadableFiles };
}

/** A variable left pointing at a missing file is common, and stops no other tool. */
export function readAuthorities(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return undefined;
  }
}
