/** One page that reads like the conversation. It has no script, and loads nothing. */

import { plural } from '../contract/amounts.ts';
import { SIDE_CALL_LABELS, STANDING_LABELS } from '../contract/exchange.ts';
import type { ExchangeSummary, Finding, Item, Side, Verdict } from '../contract/exchange.ts';
import { promptTokens } from '../contract/insight.ts';
import { isFlagged } from '../contract/sessions.ts';
import { VERSION } from '../home/install.ts';
import type { StoredExchange } from '../record/stored-exchange.ts';
import { sha256 } from '../signing/digest.ts';
import type { CheckedContent } from './checked-content.ts';
import { markup, Markup } from './markup.ts';
import { itemsMarkup, row } from './page-items.ts';
import { PAGE_STYLE } from './page-style.ts';
import type { Selection } from './selection.ts';
import { News, sideOf, wasErased } from './sides.ts';

const MOST_LINKS = 30;
const POLICY = `default-src 'none'; style-src 'sha256-${sha256(PAGE_STYLE).toString('base64')}'; img-src data:; base-uri 'none'; form-action 'none'`;
const GATES = { 'spawn.handoff': 'hand-off', 'bridge.ingress': 'push' };

const utc = (at: string): string => `${at.slice(0, 19).replace('T', ' ')} UTC`;
const joined = (facts: (string | false | null | undefined)[]): string => facts.filter(Boolean).join(' · ');

export function* writePage(content: CheckedContent, { sessions }: Selection): Generator<string> {
  const began = content.load(content.exchanges[0] ?? 0).summary();
  yield markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(POLICY)}">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta name="referrer" content="no-referrer">
<title>Gatehouse: ${began.agent}, ${utc(began.at)}</title>
<style>${new Markup(PAGE_STYLE)}</style></head><body><main>\n`.text;
  for (const session of sessions) {
    const news = new News();
    yield `<section>${sessionHeader(content, session).text}`;
    for (const [index, seq] of session.entries()) yield turn(content.load(seq), index + 1, news).text;
    yield '</section>\n';
  }
  yield markup`</main><footer>Exported by Gatehouse ${VERSION} on ${utc(new Date().toISOString())}.
Each turn shows what was new in it, and not the history that it resent. Nothing is redacted. This page is not signed.
${content.gaps.map((gap) => `Incomplete: ${gap}. `)}</footer></body></html>\n`.text;
}

function sessionHeader(content: CheckedContent, session: number[]): Markup {
  const first = content.load(session[0] ?? 0).summary();
  const flagged: Markup[] = [];
  let title: string | undefined;
  let last = first;
  for (const [index, seq] of session.entries()) {
    last = content.load(seq).summary();
    if (last.cause?.kind === 'prompt' && !last.sideCall && !last.subagent) title ??= last.cause.headline;
    const isOldNews =
      last.standing === 'would_block' && last.verdicts.every((each) => each.decision !== 'block' || each.repeat);
    if (isFlagged(last.standing) && !isOldNews)
      flagged.push(
        markup`${flagged.length > 0 && ', '}<a href="#${last.id}">${index + 1}</a> (${STANDING_LABELS[last.standing]})`,
      );
  }
  const more = flagged.length > MOST_LINKS && ` and ${flagged.length - MOST_LINKS} more`;
  return markup`<header><p class="muted">${last.session === null ? 'Outside any session' : `Session ${last.session}`}</p>
<h1><bdi>${title ?? first.headline}</bdi></h1>
<p class="muted">${joined([last.agent, last.repo, last.branch, plural(session.length, 'exchange'), `began ${utc(first.at)}`])}</p>
${flagged.length > 0 && markup`<p class="note warning"><strong>Flagged:</strong> ${flagged.slice(0, MOST_LINKS)}${more}</p>`}</header>\n`;
}

function turn(stored: StoredExchange, number: number, news: News): Markup {
  const summary = stored.summary();
  const { id, standing, verdicts, stopMessage, problem } = summary;
  const read = (side: Side): { items: Item[]; erased: Markup | false } => {
    const message = sideOf(stored, side);
    const note = markup`<p class="muted">The ${side} held content that was erased from the record.</p>`;
    return {
      items: typeof message === 'string' ? [] : stored.items(side, message),
      erased: wasErased(message) && row('erased', 'Erased', note),
    };
  };
  const findingsAt = (side: Side): Finding[] =>
    verdicts
      .filter(({ stage }) => (stage === 'model.response') === (side === 'response'))
      .flatMap(({ findings }) => findings);
  const [request, response] = [read('request'), read('response')];
  const fresh = news.of('', request.items, response.items);
  const noted = verdicts.filter(({ decision }) => decision === 'block' || decision === 'error');

  return markup`<article id="${id}"><header><h2>${number}</h2><span class="muted">${factsOf(summary)}</span>
<span class="badge ${standing}">${STANDING_LABELS[standing]}</span></header>
${request.erased}${itemsMarkup(fresh, findingsAt('request'))}${response.erased}${itemsMarkup(response.items, findingsAt('response'))}
${noted.map(verdictNote)}${stopMessage !== null && row('told', 'Agent was told', markup`<pre class="prose muted">${stopMessage}</pre>`)}
${problem !== null && markup`<p class="note warning">${problem}</p>`}</article>\n`;
}

function factsOf(summary: ExchangeSummary): string {
  const { id, at, gate, provider, model, sideCall, subagent, usage, outcome, status } = summary;
  return joined([
    at.slice(11, 19),
    gate === 'model' ? [provider, model].filter(Boolean).join(' ') : GATES[gate],
    sideCall && SIDE_CALL_LABELS[sideCall],
    subagent && `subagent ${subagent.id}`,
    usage && `${promptTokens(usage).toLocaleString('en')} → ${usage.output.toLocaleString('en')} tokens`,
    outcome === 'forwarded' ? status !== null && status >= 300 && `HTTP ${status}` : outcome,
    id,
  ]);
}

function verdictNote({ plugin, stage, mode, decision, reason, findings, repeat }: Verdict): Markup {
  const standing = decision === 'error' ? 'unjudged' : mode === 'enforce' ? 'blocked' : 'would_block';
  if (repeat && standing === 'would_block')
    return row(
      'resent',
      'Resent',
      markup`<p class="muted">${plugin} would block the history: <bdi>${reason}</bdi></p>`,
    );
  const each = findings.map(({ guardrail, confidence, reason: why }) =>
    joined([guardrail, why !== reason && why, confidence !== undefined && `${confidence}% confident`]),
  );
  const lines = repeat ? ['Found in an earlier turn, and resent.'] : [...new Set(each.filter(Boolean))];
  return markup`<div class="note ${standing}"><p><strong>${plugin}: ${STANDING_LABELS[standing]}</strong> at ${stage}. <bdi>${reason}</bdi></p>
${lines.length > 0 && markup`<ul class="muted">${lines.map((line) => markup`<li>${line}</li>`)}</ul>`}</div>\n`;
}
