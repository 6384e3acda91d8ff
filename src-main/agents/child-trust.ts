import { resolve } from 'node:path';
import { machineAuthorities, readAuthorities } from '../proxy/trust.ts';
import type { LaunchRequest } from './launch.ts';

interface TrustVariable {
  name: string;
  /** What its readers use while it is not set. */
  fallback?: string;
  /** Its file takes the place of the usual authorities, where others add to them. */
  replaces: boolean;
}

const VARIABLES: TrustVariable[] = [
  { name: 'NODE_EXTRA_CA_CERTS', replaces: false },
  { name: 'CODEX_CA_CERTIFICATE', fallback: 'SSL_CERT_FILE', replaces: false },
  { name: 'SSL_CERT_FILE', replaces: true },
  { name: 'CURL_CA_BUNDLE', fallback: 'SSL_CERT_FILE', replaces: true },
  { name: 'REQUESTS_CA_BUNDLE', fallback: 'CURL_CA_BUNDLE', replaces: true },
];

/** Variables under which a child trusts `authority` beside all that it trusted before. */
export function trustVariables(
  authority: string,
  request: Pick<LaunchRequest, 'env' | 'folder' | 'scratchFile'>,
): Record<string, string> {
  const usual = machineAuthorities().join('\n');
  const files = new Map<string, string>();
  const fileWith = (before: string): string => {
    const file = files.get(before) ?? request.scratchFile(`trust-${files.size}.pem`, `${before}\n${authority}`);
    files.set(before, file);
    return file;
  };
  return Object.fromEntries(
    VARIABLES.map(({ name, fallback = name, replaces }) => {
      const path = request.env[name] || request.env[fallback];
      const own = path ? readAuthorities(resolve(request.folder, path)) : undefined;
      return [name, fileWith(own ?? (replaces ? usual : ''))];
    }),
  );
}
