/** The export's part of the policy: reading what is typed, changing it, and what needs approval. Pure. */

import { isDeepStrictEqual } from 'node:util';
import { GatehouseError } from '../contract/errors.ts';
import type { Policy, Settings } from '../contract/policy.ts';
import type { TelemetryChange } from '../contract/telemetry.ts';
import { parseBaseUrl } from '../policy/base-url.ts';
import type { Change } from '../policy/changes.ts';

const TRACES_PATH = '/v1/traces';
const HEADER = /^([\w!#%&'*+.^`|~-]+)\s*[=:]\s*([\x21-\x7e][\x20-\x7e]*)$/;
const EXPORTERS_OWN = /^(host|connection|transfer-encoding|user-agent|content-(type|length|encoding))$/;

/** As `TelemetryChange`, with the headers' values already put away as secrets. */
export type Edit = Omit<TelemetryChange, 'headers'> & { headers?: Settings | undefined };

/** A collector's base URL, as OTLP has it, or the URL for traces itself. */
export function parseEndpoint(typed: string): string {
  const base = parseBaseUrl(typed, {
    notHttp: 'A collector needs an http or https URL, such as https://otel.example.com:4318.',
    notBare:
      "Leave credentials, query and fragment out of the collector's URL. Put a key in telemetry.headers, which is kept secret.",
  });
  return new URL(base).pathname.endsWith(TRACES_PATH) ? base : base + TRACES_PATH;
}

/** `Name=value` or `Name: value`, one a line. An error quotes nothing, since any part may be the secret. */
export function parseHeaders(typed: string): Record<string, string> {
  const lines = typed.split(/\r\n?|\n/).map((line) => line.trim());
  const headers = lines.flatMap((line, index): [string, string][] => {
    if (line === '') return [];
    const [, name, value] = HEADER.exec(line) ?? [];
    if (name === undefined || value === undefined)
      throw new GatehouseError('invalid', `Line ${index + 1} of the headers must read Name=value, in plain ASCII.`);
    if (EXPORTERS_OWN.test(name.toLowerCase()))
      throw new GatehouseError('invalid', `The exporter sets ${name} itself. Leave it out of the headers.`);
    return [[name.toLowerCase(), value]];
  });
  return Object.fromEntries(headers);
}

export function setTelemetry(policy: Policy, edit: Edit): Change {
  const { telemetry: before, ...without } = policy;
  if (edit.endpoint === null) return { summary: 'Turn the export off', policy: without };
  const endpoint = edit.endpoint === undefined ? before?.endpoint : parseEndpoint(edit.endpoint);
  if (endpoint === undefined) {
    throw new GatehouseError(
      'invalid',
      'The export is off. Turn it on with `gatehouse config set telemetry.endpoint URL`.',
    );
  }
  // One collector's key is not for another.
  const sameHost = before !== undefined && new URL(before.endpoint).origin === new URL(endpoint).origin;
  const headers = edit.headers ?? (sameHost ? before.headers : {});
  const content = edit.content ?? before?.content ?? false;
  const names = Object.keys(headers).join(', ');
  return {
    summary: `Export to ${endpoint}, ${content ? 'with' : 'without'} content${names && `, with the headers ${names}`}`,
    policy: { ...without, telemetry: { endpoint, content, headers } },
  };
}

/** Each way in which more would leave this machine, or go elsewhere. It counts whether or not anything is armed. */
export function disclosures({ telemetry: old }: Policy, { telemetry: next }: Policy): string[] {
  if (!next) return [];
  const moved = next.endpoint !== old?.endpoint;
  return [
    moved && `Facts about every exchange and verdict will be sent to ${next.endpoint}.`,
    next.content &&
      (moved || !old.content) &&
      'Headlines, reasons and folder names will be sent, and can quote secrets.',
    !moved &&
      !isDeepStrictEqual(next.headers, old.headers) &&
      "The collector's headers will change, and may name another account there.",
  ].filter((sentence) => sentence !== false);
}
