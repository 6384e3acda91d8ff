import type { Item, Side } from '../contract/exchange.ts';
import { printable } from '../contract/printable.ts';
import { isPartlyErased } from '../record/entries.ts';
import { wireDigestOf } from '../record/message-reader.ts';
import type { CheckedContent } from './checked-content.ts';
import { bodyInJson, News, sideOf } from './sides.ts';

/** One exchange a line: what `log --json` prints, with both messages. */
export function* writeJsonLines(content: CheckedContent): Generator<string> {
  const news = new News();
  for (const seq of content.exchanges) {
    const stored = content.load(seq);
    const summary = stored.summary();
    const read = (side: Side): { facts: object | null; items: Item[] } => {
      const message = sideOf(stored, side);
      if (typeof message === 'string') return { facts: message === 'erased' ? { erased: true } : null, items: [] };
      const { headers, size, undecoded } = message;
      const wireDigest = wireDigestOf(message);
      const { text: body, encoding } = bodyInJson(message);
      return {
        facts: { erased: isPartlyErased(message) || undefined, headers, size, wireDigest, undecoded, encoding, body },
        items: stored.items(side, message),
      };
    };
    const [request, response] = [read('request'), read('response')];
    const newItems = news.of(summary.session ?? summary.agent, request.items, response.items);
    const line = JSON.stringify({
      version: 1,
      ...summary,
      upstream: stored.request?.upstream ?? null,
      act: stored.request?.act ?? 0,
      request: request.facts && { ...request.facts, newItems },
      response: response.facts && { status: stored.response?.upstreamStatus, ...response.facts, items: response.items },
    });
    yield `${printable(line)}\n`;
  }
}
