import type { KeyObject } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { ActSummary } from '../contract/api.ts';
import { digestSchema, policySchema, type Policy } from '../contract/policy.ts';
import { forecastSchema, type Forecast } from '../contract/rehearsal.ts';
import { namesIn, writePrivate } from '../home/files.ts';
import { digestOf } from '../signing/digest.ts';
import { isSignedBy, publicKeyOf } from '../signing/signatures.ts';
import { parseSignedFile, signDocument } from '../signing/signed-file.ts';

const actSchema = z.strictObject({
  type: z.literal('gatehouse.act'),
  version: z.literal(1),
  seq: z.int().positive(),
  at: z.iso.datetime(),
  previous: digestSchema.nullable(),
  /** The public key. It is here so that the acts verify even when the key's file is lost. */
  key: z.string(),
  summary: z.string(),
  /** On an act that arms: what was known then of what that would stop. */
  rehearsal: forecastSchema.optional(),
  policy: policySchema,
});

/** The newest act that the record has seen, which a chain cannot tell about itself. */
export type Witness = Pick<ActSummary, 'seq' | 'hash'> | 'none' | 'unknown';

export interface ActChain {
  /** Those that verify, oldest first. */
  acts: ActSummary[];
  /** The newest one's. */
  policy: Policy | undefined;
  problem: string | null;
}

type CheckedAct = Omit<z.infer<typeof actSchema>, 'policy'> & { hash: string; policy?: Policy };

/** By the digest of their files. The chain is verified again at each change, and bytes that passed once still do. */
const checked = new Map<string, CheckedAct>();

const fileName = (seq: number): string => `${String(seq).padStart(6, '0')}.act`;

export function actFiles(folder: string): string[] {
  return namesIn(folder).filter((name) => name.endsWith('.act'));
}

/** Verifies every act over its stored bytes. `publicKey` is the act key's, where its file can be read. */
export function readActs(folder: string, publicKey: string | undefined, witness: Witness): ActChain {
  const chain: ActChain = { acts: [], policy: undefined, problem: null };
  const broken = (problem: string): ActChain => ({ ...chain, problem });
  const names = new Set(actFiles(folder));
  let key = publicKey;

  for (let seq = 1; seq <= names.size; seq++) {
    if (!names.has(fileName(seq))) return broken(`act ${seq} is missing`);
    const act = checkAct(readFileSync(join(folder, fileName(seq))), seq === names.size);
    if (typeof act === 'string') return broken(`act ${seq} ${act}`);
    key ??= act.key;
    if (act.key !== key) return broken(`act ${seq} was signed with another key`);
    if (act.seq !== seq || act.previous !== (chain.acts.at(-1)?.hash ?? null)) {
      return broken(`act ${seq} does not follow the act before it`);
    }
    chain.acts.push(summaryOf(act, act.hash));
    chain.policy = act.policy;
  }

  if (witness === 'unknown') return broken("the record's signed head was removed or edited, so an act may be missing");
  if (witness !== 'none' && chain.acts[witness.seq - 1]?.hash !== witness.hash) {
    return broken(`act ${witness.seq}, which the record has seen, was removed or replaced`);
  }
  return chain;
}

/** The act in a file, or what is wrong with it. Only the newest act's policy is wanted. */
function checkAct(stored: Buffer, withPolicy: boolean): CheckedAct | string {
  const digest = digestOf(stored);
  const known = withPolicy ? undefined : checked.get(digest);
  if (known) return known;
  const file = parseSignedFile(stored, actSchema);
  if (!file) return 'was edited, or is from a newer Gatehouse';
  const { policy, ...rest } = file.document;
  if (!isSignedBy(rest.key, file.bytes, file.signature)) return 'was edited after it was signed';
  const act = { ...rest, hash: digestOf(file.bytes) };
  checked.set(digest, act);
  return { ...act, policy };
}

export function writeAct(
  folder: string,
  privateKey: KeyObject,
  previous: ActSummary | undefined,
  change: { summary: string; policy: Policy; rehearsal?: Forecast | undefined },
): ActSummary {
  const act = actSchema.parse({
    type: 'gatehouse.act',
    version: 1,
    seq: (previous?.seq ?? 0) + 1,
    at: new Date().toISOString(),
    previous: previous?.hash ?? null,
    key: publicKeyOf(privateKey),
    summary: change.summary,
    rehearsal: change.rehearsal,
    policy: change.policy,
  });
  const file = signDocument(privateKey, act);
  writePrivate(join(folder, fileName(act.seq)), file);
  return summaryOf(act, digestOf(file.slice(0, file.indexOf('\n'))));
}

function summaryOf({ seq, at, summary, rehearsal }: Omit<ActSummary, 'hash'>, hash: string): ActSummary {
  return { seq, at, hash, summary, ...(rehearsal && { rehearsal }) };
}
