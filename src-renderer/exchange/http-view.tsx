import { useCallback, type ReactNode } from 'react';
import { byteSize } from '../../src-main/contract/amounts.ts';
import type { Addition, Side } from '../../src-main/contract/exchange.ts';
import type { ExchangeView, MessageFacts } from '../../src-main/contract/insight.ts';
import { client } from '../service/client.ts';
import { useFetched } from '../service/use-fetched.ts';
import { CopyButton } from '../ui/copy.tsx';
import { Facts } from '../ui/facts.tsx';
import { Fold } from '../ui/fold.tsx';
import { formatDateTime, formatDuration, formatPlace, formatUsage } from '../ui/format.ts';
import { LongText } from '../ui/long-text.tsx';
import { Problem } from '../ui/problem.tsx';
import { Section } from './section.tsx';
import { TimingView } from './timing-view.tsx';

const ADDITIONS: Record<Addition, string> = {
  identity_encoding: 'Asked the provider for an uncompressed reply, in order to hold it.',
  keep_alive: 'Sent the agent keep-alives while the reply was held.',
};

export function HttpView({ exchange }: { exchange: ExchangeView }): ReactNode {
  const { id, request, response, usage, durationMs, act } = exchange;
  return (
    <>
      <TimingView exchange={exchange} />
      <Facts
        facts={[
          ['Exchange', id],
          ['Arrived', formatDateTime(exchange.at)],
          ['Request', exchange.gate === 'model' ? `${exchange.method} ${exchange.path}` : exchange.gate],
          ['Provider', [exchange.provider, exchange.upstream].filter(Boolean).join(' · ') || null],
          ['Agent got', exchange.status],
          ['Took', durationMs === null || exchange.timing ? null : formatDuration(durationMs)],
          ['Tokens', usage && formatUsage(usage)],
          ['Session', exchange.session],
          ['Subagent', exchange.subagent?.id ?? null],
          ['Repository', formatPlace(exchange)],
          ['Policy', act === 0 ? 'The default' : `Act ${act}`],
          ['Added', exchange.additions.map((addition) => ADDITIONS[addition]).join(' ') || null],
        ]}
      />
      <Message id={id} side="request" title="Request" message={request} />
      {response && <Message id={id} side="response" title={`Response · ${response.status}`} message={response} />}
    </>
  );
}

interface MessageProps {
  id: string;
  side: Side;
  title: string;
  message: MessageFacts;
}

function Message({ id, side, title, message }: MessageProps): ReactNode {
  return (
    <Section title={title} label={`HTTP ${side}`}>
      <div className="card">
        <Fold title="Headers" note={String(message.headers.length)}>
          <div className="mono">
            <Facts facts={message.headers} />
          </div>
        </Fold>
        <Fold title="Raw body" note={byteSize(message.size)}>
          {message.erased && (
            <p>Not as it was sent: {message.erased === 'all' ? 'all of it' : 'an item'} was erased.</p>
          )}
          {message.erased !== 'all' && <RawBody id={id} side={side} {...message} />}
        </Fold>
      </div>
    </Section>
  );
}

function RawBody({ id, side, wireDigest, erased }: { id: string; side: Side } & MessageFacts): ReactNode {
  const fetchBody = erased ? client.erasing.remains : client.body;
  const load = useCallback(async () => decode(await fetchBody(id, side)), [fetchBody, id, side]);
  const { value: body, problem } = useFetched(load, wireDigest);
  if (!body) return <Problem>{problem}</Problem>;
  return (
    <>
      <div className="row muted">
        <code className="grow clip" title={`On the wire: ${wireDigest}`}>
          {wireDigest}
        </code>
        <CopyButton what={`${side} body`} text={body.text} />
      </div>
      {!body.exact && (
        <p className="muted">
          Not all of it is UTF-8. For the exact bytes, run <code>{`gatehouse show ${id} --raw ${side}`}</code>.
        </p>
      )}
      <LongText text={body.text} />
    </>
  );
}

function decode(bytes: ArrayBuffer): { text: string; exact: boolean } {
  try {
    return { text: new TextDecoder('utf-8', { ignoreBOM: true, fatal: true }).decode(bytes), exact: true };
  } catch {
    return { text: new TextDecoder().decode(bytes), exact: false };
  }
}
