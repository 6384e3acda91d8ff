// Policy documents, for tests of the pure parts.
import { manifestSchema } from '../../src-main/contract/manifest.ts';
import type { Exception, Pin, Policy } from '../../src-main/contract/policy.ts';
import { DEFAULT_POLICY } from '../../src-main/policy/defaults.ts';

export const fakeDigest = (digit: string) => `sha256:${digit.repeat(64)}`;

export const policyOf = (parts: Partial<Policy>): Policy => ({ ...DEFAULT_POLICY, ...parts });

export function pinOf(parts: Partial<Pin> = {}, manifest: object = {}): Pin {
  const stages = ['model.request', 'model.response'];
  const base = { protocol: 1, name: 'guard', version: '1', run: ['guard'], stages, content: { lease: 'text' } };
  return {
    alias: 'guard',
    digest: fakeDigest('a'),
    source: '/guard',
    settings: {},
    armed: [],
    manifest: manifestSchema.parse({ ...base, ...manifest }),
    ...parts,
  };
}

export function exceptionOf(parts: Partial<Exception> = {}): Exception {
  const seen = { kind: 'user_message', exchange: 'abc', item: '0' } as const;
  return { id: 'one', agent: 'claude', plugin: 'guard', fingerprint: fakeDigest('f'), ...seen, ...parts };
}
