import { useCallback, useState, type ReactNode } from 'react';
import { byteSize, plural } from '../../src-main/contract/amounts.ts';
import type { ExchangeView, Part } from '../../src-main/contract/insight.ts';
import { sliceWhole } from '../../src-main/contract/text-offsets.ts';
import { useLiveReply } from '../feed/live-reply.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { Fold } from '../ui/fold.tsx';
import { Section } from './section.tsx';
import { StepList } from './step-list.tsx';
import { Styled } from './text/rich-text.tsx';
import { useSessionNews } from './use-session-news.ts';

/** It is parsed again as it grows, so only its end is shown. */
const LIVE_CHARACTERS = 20_000;

interface Props {
  exchange: ExchangeView;
}

/** What this turn added: the news in the request, and the reply. */
export function TurnView({ exchange }: Props): ReactNode {
  return (
    <>
      {exchange.fresh.total > 0 && (
        <Section title="New this turn">
          <StepList exchange={exchange.id} part="fresh" first={exchange.fresh} />
        </Section>
      )}
      <Reply exchange={exchange} />
    </>
  );
}

/** All that the model was sent, and its reply. */
export function WholeConversation({ exchange }: Props): ReactNode {
  const { id, sizes } = exchange;
  const note = (part: Part): string => `${plural(sizes[part].steps, 'item')} · ${byteSize(sizes[part].bytes)}`;
  const folded = (part: Part, title: string): ReactNode =>
    sizes[part].steps > 0 && (
      <Fold title={title} note={note(part)}>
        <StepList exchange={id} part={part} />
      </Fold>
    );
  return (
    <>
      {sizes.system.steps + sizes.tools.steps > 0 && (
        <div className="stack">
          {folded('system', 'System prompt')}
          {folded('tools', 'Tool definitions')}
        </div>
      )}
      {sizes.conversation.steps > 0 && (
        <Section title="Messages" note={note('conversation')}>
          <StepList exchange={id} part="conversation" />
        </Section>
      )}
      <Reply exchange={exchange} />
    </>
  );
}

/** What a hand-off or a push brought. */
export function Submitted({ exchange: { id, gate, fresh } }: Props): ReactNode {
  return (
    <Section title={gate === 'spawn.handoff' ? 'For the agent' : 'In the commits'}>
      {fresh.total > 0 ? <StepList exchange={id} part="fresh" first={fresh} /> : <p className="muted">Nothing.</p>}
    </Section>
  );
}

function Reply({ exchange }: Props): ReactNode {
  const { id, outcome, reply, session, tools } = exchange;
  const ranTools = tools.length > 0 && outcome === 'forwarded';
  const load = useCallback(async () => (ranTools ? client.insight.laterResults(id) : null), [id, ranTools]);
  const [answered, setAnswered] = useState(false);
  const { value: later } = useFetched(load, useSessionNews(ranTools && !answered ? session : null));
  if (later && !answered) setAnswered(true);

  let body = <StepList exchange={id} part="reply" first={reply} later={later} />;
  if (outcome === 'pending') body = <LiveReply id={id} />;
  else if (reply.total === 0) body = <p className="muted">{whyNoReply(exchange)}</p>;
  return (
    <Section title="Reply" note={outcome === 'stopped' && reply.total > 0 && 'stopped on its way to the agent'}>
      {body}
    </Section>
  );
}

function LiveReply({ id }: { id: string }): ReactNode {
  const text = useLiveReply(id);
  if (!text) return <p className="muted">Waiting for the provider.</p>;
  const end = sliceWhole(text, text.length - LIVE_CHARACTERS, text.length);
  return (
    <div className="card live-reply" aria-busy>
      <Styled text={end.length < text.length ? `…${end}` : end} as="markdown" />
    </div>
  );
}

function whyNoReply({ outcome, response }: ExchangeView): string {
  if (response) return `The provider answered ${response.status} with no message. Its body is under HTTP.`;
  return outcome === 'stopped' ? 'None: the request never reached the provider.' : 'None was received.';
}
