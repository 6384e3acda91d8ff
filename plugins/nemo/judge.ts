import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { blockIfAny, spanOf, type Finding, type JudgeFunction, type LeasedItem } from '../sdk/index.ts';
import type { Outcome } from './answers.ts';
import { piecesOf, type Range } from './pieces.ts';
import { askerOf, type Ask } from './server.ts';
import type { Settings } from './settings.ts';
import { takingTurns } from './turns.ts';

const PIECES_REMEMBERED = 20_000;

/** Gatehouse remembers nothing of a batch that ran out of time, so without this a long history would never get through. */
function remembering(ask: Ask): Ask {
  const known = new LRUCache<string, Outcome>({ max: PIECES_REMEMBERED });
  return async (text, direction, deadline) => {
    const key = direction + createHash('sha256').update(text).digest('base64');
    const outcome = known.get(key) ?? (await ask(text, direction, deadline));
    if (outcome.decision !== 'error') known.set(key, outcome);
    return outcome;
  };
}

export function judgeAt(settings: Settings): JudgeFunction {
  const ask = remembering(askerOf(settings));
  const inTurn = takingTurns(settings.concurrency);

  return async ({ stage, guardrails, items }) => {
    const direction = stage === 'model.response' ? 'output' : 'input';
    const guardrail = `nemo_${direction}`;
    // Items of the kind `other` are handed over even when only the other direction is on.
    if (!guardrails.includes(guardrail)) return { decision: 'allow' };
    const deadline = AbortSignal.timeout(settings.timeoutMs);
    const findings = new Map<string, Finding>();
    let failure: string | undefined;

    const judgePiece = async ({ id, text = '' }: LeasedItem, range: Range): Promise<void> => {
      const piece = text.slice(...range);
      if (findings.has(id) || piece.trim() === '') return;
      const outcome = await ask(piece, direction, deadline);
      if (outcome.decision === 'error') failure ??= outcome.reason;
      if (outcome.decision !== 'block' || findings.has(id)) return;
      const span = piece.length < text.length ? spanOf(text, ...range) : undefined;
      findings.set(id, { item: id, guardrail, reason: outcome.reason, span });
    };
    // All are queued at once, so whatever is ahead of them has an earlier deadline, and they cannot outwait their own.
    await Promise.all(
      items.flatMap((item) =>
        piecesOf(item.text ?? '', settings.maxChars).map((range) => inTurn(() => judgePiece(item, range))),
      ),
    );

    if (findings.size === 0 && failure !== undefined) return { decision: 'error', reason: failure };
    return blockIfAny(items.flatMap(({ id }) => findings.get(id) ?? []));
  };
}
