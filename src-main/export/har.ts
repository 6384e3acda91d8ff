import { STATUS_CODES } from 'node:http';
import type { HeaderPairs } from '../contract/exchange.ts';
import type { Timing } from '../contract/insight.ts';
import { printable } from '../contract/printable.ts';
import { VERSION } from '../home/install.ts';
import { headerValue } from '../proxy/headers.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import type { CheckedContent } from './checked-content.ts';
import { bodyInJson, sideOf, wasErased } from './sides.ts';

/** HAR wants an absolute URL even of a request that had nowhere to go. */
const NOWHERE = 'http://no-provider.invalid';
const UNKNOWN = -1;

/** HAR 1.2, of the traffic between Gatehouse and the providers. */
export function* writeHar(content: CheckedContent): Generator<string> {
  yield `{"log":{"version":"1.2","creator":${JSON.stringify({ name: 'Gatehouse', version: VERSION })},"entries":[`;
  let written = 0;
  for (const seq of content.exchanges) {
    const stored = content.load(seq);
    if (stored.summary().gate !== 'model') continue;
    yield `${written++ === 0 ? '' : ','}\n${printable(JSON.stringify(entryOf(stored)))}`;
  }
  const leftOut = content.exchanges.length - written;
  const comment = [`Hand-offs and pushes are not HTTP; ${leftOut} left out`, ...content.gaps].join('; ');
  yield `\n],"comment":${JSON.stringify(`${comment}.`)}}}\n`;
}

function entryOf(stored: StoredExchange): object {
  const summary = stored.summary();
  const { at, method, path, durationMs } = summary;
  const [request, response] = [messageOf(stored, 'request'), messageOf(stored, 'response')];
  const status = stored.response?.upstreamStatus ?? 0;
  const timings = timingsOf(stored.response?.timing ?? {}, durationMs ?? 0);
  const query = new URLSearchParams(/\?(.*)/s.exec(path)?.[1]);
  const { text = '', encoding } = request.body ?? {};
  return {
    startedDateTime: at,
    time: Object.values(timings).reduce((sum, ms) => sum + ms),
    request: {
      method,
      url: (stored.request?.upstream ?? NOWHERE).replace(/\/$/, '') + (path.startsWith('/') ? path : `/${path}`),
      queryString: pairs([...query]),
      ...request.common,
      // Only a response has `encoding` in HAR 1.2. Fields of one's own start with an underscore.
      postData: text === '' ? undefined : { mimeType: request.mimeType, text, _encoding: encoding },
    },
    response: {
      status,
      statusText: STATUS_CODES[status] ?? '',
      redirectURL: '',
      ...response.common,
      content: { size: response.size, mimeType: response.mimeType, ...response.body },
    },
    cache: {},
    timings,
    comment: summary.stopMessage ?? summary.problem ?? undefined,
    _gatehouse: summary,
  };
}

interface HarMessage {
  common: object;
  mimeType: string;
  size: number;
  body: ReturnType<typeof bodyInJson> | undefined;
}

function messageOf(stored: StoredExchange, side: 'request' | 'response'): HarMessage {
  const read = sideOf(stored, side);
  const message = typeof read === 'string' ? undefined : read;
  const { headers = [], size = 0 } = message ?? {};
  // Of a compressed body the record has the decoded size only.
  const bodySize = message && headerValue(headers, 'content-encoding') === undefined ? size : UNKNOWN;
  const comment = wasErased(read) ? 'Content was erased from the record.' : undefined;
  return {
    common: { httpVersion: 'HTTP/1.1', cookies: [], headers: pairs(headers), headersSize: UNKNOWN, bodySize, comment },
    mimeType: headerValue(headers, 'content-type') ?? 'x-unknown',
    size,
    body: message && bodyInJson(message),
  };
}

/** `blocked` is the time in Gatehouse before the request left. The record does not tell sending from waiting. */
function timingsOf(timing: Timing, durationMs: number): Record<'blocked' | 'send' | 'wait' | 'receive', number> {
  const { forwarded = durationMs, firstByte = durationMs } = timing;
  const between = (from: number, to: number): number => Math.max(0, to - from);
  return { blocked: forwarded, send: 0, wait: between(forwarded, firstByte), receive: between(firstByte, durationMs) };
}

function pairs(list: HeaderPairs): { name: string; value: string }[] {
  return list.map(([name, value]) => ({ name, value }));
}
