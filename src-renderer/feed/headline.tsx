import { ChevronRight, CornerDownRight, GitCommitHorizontal, LoaderCircle, LogIn, MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../../src-main/contract/amounts.ts';
import { SIDE_CALL_LABELS, type ExchangeSummary } from '../../src-main/contract/exchange.ts';
import { formatHeadline } from '../ui/format.ts';
import { setUnfolded } from './feed-store.ts';
import type { Line } from './lines.ts';
import { useLiveReply } from './live-reply.ts';

const INDENT = 14;
const LIVE_CHARACTERS = 200;
const GATE_ICONS = { 'spawn.handoff': LogIn, 'bridge.ingress': GitCommitHorizontal };

/** A subagent's work is set in under its parent's, and a side call steps back. */
export function Headline({ exchange, resultSize, depth, sideCalls, unfolded }: Line): ReactNode {
  const { id, gate, subagent, sideCall, outcome, headline, cause } = exchange;
  const GateIcon = gate !== 'model' && GATE_ICONS[gate];
  const prompt = cause?.kind === 'prompt' && !sideCall && cause.headline !== headline ? cause.headline : null;
  return (
    <>
      {subagent && (
        <span className="feed-subagent" style={{ marginLeft: (depth - 1) * INDENT }} title={`Subagent ${subagent.id}`}>
          <CornerDownRight />
          <span>subagent</span>
        </span>
      )}
      {GateIcon && <GateIcon />}
      {sideCall && <span className="feed-tag">{SIDE_CALL_LABELS[sideCall]}</span>}
      {prompt !== null && (
        <span className="feed-prompt" title={prompt}>
          <MessageSquare />
          <bdi className="clip">{prompt}</bdi>
        </span>
      )}
      {outcome === 'pending' ? (
        <Arriving exchange={exchange} />
      ) : (
        <Happened exchange={exchange} resultSize={resultSize} />
      )}
      {sideCalls > 0 && (
        <button
          className="feed-fold"
          tabIndex={-1}
          aria-label={plural(sideCalls, 'side call')}
          title={plural(sideCalls, 'side call')}
          aria-expanded={unfolded}
          onClick={(event) => {
            event.stopPropagation();
            setUnfolded(id, !unfolded);
          }}
        >
          <ChevronRight />
          {sideCalls}
        </button>
      )}
    </>
  );
}

function Happened({ exchange, resultSize }: Pick<Line, 'exchange' | 'resultSize'>): ReactNode {
  const { tools, sideCall, headline } = exchange;
  const text = formatHeadline(exchange);
  const verb = tools.length > 0 ? (/^(?:Web search:|\S+)/.exec(text)?.[0] ?? '') : '';
  return (
    <bdi className={sideCall ? 'clip muted' : 'clip'} title={headline}>
      <strong>{verb}</strong>
      {text.slice(verb.length)}
      {resultSize !== null && <span className="muted">{`, ${resultSize}`}</span>}
    </bdi>
  );
}

/** What was asked until the first word comes, then the newest words. */
function Arriving({ exchange: { id, headline } }: { exchange: ExchangeSummary }): ReactNode {
  const text = useLiveReply(id);
  return (
    <>
      <LoaderCircle />
      {text === undefined ? (
        <bdi className="clip muted">{headline}</bdi>
      ) : (
        <span className="feed-live">
          <bdi>{text.slice(-LIVE_CHARACTERS)}</bdi>
        </span>
      )}
    </>
  );
}
