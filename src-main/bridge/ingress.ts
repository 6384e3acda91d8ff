/** Puts arrivals before the plugins, in as many submissions as their ceilings ask for. */

import type { Client } from '../contract/client.ts';
import type { Policy } from '../contract/policy.ts';
import type { SubmissionResult, SubmittedItem } from '../contract/submission.ts';
import { digestOf } from '../signing/digest.ts';
import type { Arrivals } from './arrivals.ts';
import { repositoryName, type Repository } from './git.ts';
import { itemsOf, touchedFiles } from './items.ts';

export const STAGE = 'bridge.ingress';
const AGENT = 'bridge';
/** Bounds memory on both sides. JSON can spell a byte with six, which still fits a submission. */
const MAX_BATCH_BYTES = 8 * 1024 * 1024;
const MAX_BATCH_ITEMS = 5000;
/** A larger text is sent only if some plugin would read it. Recording it is slow, and git keeps it anyway. */
const ALWAYS_SENT_BYTES = 1024 * 1024;
/** Judging goes on after a stop, so that one try shows what there is to fix, but not for ever. */
const MAX_STOPS = 5;
const MAX_LABEL = 200;

export interface Ingress {
  repository: Repository;
  arrivals: Arrivals;
  /** How the headline in the feed starts. */
  title: string;
  branch: string | undefined;
}

export interface IngressResult {
  stopped: boolean;
  /** Whether any plugin could have stopped it. */
  armed: boolean;
  commits: number;
  files: number;
  exchanges: SubmissionResult[];
}

interface Limits {
  textBytes: number;
  batchBytes: number;
}

export function isArmed({ plugins }: Policy): boolean {
  return plugins.some(({ armed }) => armed.includes(STAGE));
}

export async function judgeIngress(
  client: Client,
  { repository, arrivals, title, branch }: Ingress,
): Promise<IngressResult> {
  const [policy, files] = await Promise.all([client.policy(), touchedFiles(repository, arrivals)]);
  const exchanges: SubmissionResult[] = [];
  let stops = 0;
  for await (const items of batchesOf(itemsOf(repository, files), limitsUnder(policy))) {
    const result = await client.submit({
      stage: STAGE,
      agent: AGENT,
      repo: repositoryName(repository.commonDir),
      branch: branch?.slice(0, MAX_LABEL),
      headline: `${title.slice(0, MAX_LABEL)}: ${namesOf(items)}`,
      items,
    });
    exchanges.push(result);
    if (result.stopMessage !== null && ++stops === MAX_STOPS) break;
  }
  return {
    stopped: stops > 0,
    armed: isArmed(policy),
    commits: arrivals.commits.length,
    files: files.length,
    exchanges,
  };
}

function limitsUnder({ plugins }: Policy): Limits {
  const leases = plugins.flatMap(({ manifest: { stages, content } }) =>
    stages.includes(STAGE) && content.lease === 'text' ? content : [],
  );
  return {
    textBytes: Math.max(ALWAYS_SENT_BYTES, ...leases.map(({ maxItemBytes }) => maxItemBytes)),
    batchBytes: Math.min(MAX_BATCH_BYTES, ...leases.map(({ maxExchangeBytes }) => maxExchangeBytes)),
  };
}

/** An item over the limit goes alone. With no items there is one empty batch, so that every push is recorded. */
async function* batchesOf(
  items: AsyncIterable<SubmittedItem>,
  { textBytes, batchBytes }: Limits,
): AsyncGenerator<SubmittedItem[]> {
  let batch: SubmittedItem[] = [];
  let bytes = 0;
  for await (const item of items) {
    const { content, path = '' } = item;
    const size = typeof content === 'string' ? Buffer.byteLength(content) : content.size;
    if (batch.length === MAX_BATCH_ITEMS || (batch.length > 0 && bytes + path.length + size > batchBytes)) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    const isUnread = typeof content === 'string' && size > textBytes;
    batch.push(isUnread ? { ...item, content: { digest: digestOf(content), size } } : item);
    bytes += path.length + size;
  }
  yield batch;
}

function namesOf(items: readonly SubmittedItem[]): string {
  return [...new Set(items.map(({ path }) => path))].join(', ').slice(0, MAX_LABEL) || 'no new files';
}
