import { ANSWERS, type Answer, type Finding, type Item, type Verdict } from '../contract/exchange.ts';
import { isName } from '../contract/names.ts';
import { offsetAfter } from '../contract/text-offsets.ts';

/** Agents search an error for these, and then retry, compact or show their own text in place of ours. */
const AGENT_TRIGGERS = new RegExp(
  [
    '429|50[0-4]|52[49]|rate.?(limit|increased)|too.many.(requests|tokens)|overload|(server|internal).?error',
    'unavailable|terminated|exhausted|(try|retry).(again|your|later)|time.?d?.?out|econn|enotfound|eai_again|fetch.failed',
    '(network|connection|socket).(error|refused|reset|lost|hang)|token.limit|too.long|context.(length|window)',
    'credit.balance|api.key|oauth.token|maximum.(context|prompt)',
  ].join('|'),
  'i',
);
const QUOTED = /"([^"]{3,})"|'([^']{3,})'|`([^`]{3,})`|[^\s"'`]{15,}[^\s"'`.,;:)]/g;
const MAX_REASON = 300;
const MAX_MATCH = 2000;

export interface Stop {
  exchange: string;
  verdict: Verdict;
  items: readonly Item[];
  /** How to take a turn out of this agent's history. */
  rewind: string;
  answer?: Answer | undefined;
}

/** What the agent shows in place of the provider's reply. The model may read it later, so it quotes nothing. */
export function stopMessage({ exchange, verdict, items, rewind, answer }: Stop): string {
  const isRequest = verdict.stage === 'model.request';
  const blocked = verdict.decision === 'block';
  const [finding] = verdict.findings;
  const culprit = blocked ? finding?.item : verdict.omitted?.[0];
  const item = items.find(({ id }) => id === culprit);

  const guardrail =
    blocked && finding?.guardrail !== undefined && isName(finding.guardrail) ? `/${finding.guardrail}` : '';
  const who = harmless(verdict.plugin + guardrail) ?? 'a plugin';
  const reasons = new Set([verdict.reason, blocked ? finding?.reason : undefined].filter((each) => !!each));
  const reason =
    harmless(withoutQuotes([...reasons].join(': '), verdict.findings, items)) || 'see Gatehouse for the reason';
  const what = isRequest ? 'request' : 'reply';
  const opening = blocked
    ? `Gatehouse blocked this ${what} (${who}): ${reason}.`
    : `Gatehouse stopped this ${what} because it could not be judged (${who}): ${reason}.`;

  const allow = `run \`gatehouse allow ${exchange}\``;
  const show = `run \`gatehouse show ${exchange}\``;
  let wayOut = blocked ? `For details, ${show}.` : `Fix that and send it again. For details, ${show}.`;
  if (isRequest && blocked) wayOut = `To go on, ${rewind}. ${wayOut}`;
  if (item && isRequest) wayOut = `It stays in the history, so to go on, ${rewind}, or ${allow}.`;
  if (item && !isRequest) wayOut = `Ask for something else, or ${allow} and ask again.`;
  return [
    opening,
    item && `The cause is ${describe(item)}.`,
    answer && ANSWERS[answer],
    wayOut,
    `Exchange ${exchange}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function describe({ kind, name, turn }: Item): string {
  const tool = name !== undefined && /^[\w.-]{1,64}$/.test(name) ? harmless(`${name} `) : '';
  const when = turn === undefined ? '' : harmless(` in turn ${turn}`);
  return `the ${tool ?? ''}${kind === 'other' ? 'item of unknown type' : kind.replaceAll('_', ' ')}${when ?? ''}`;
}

function harmless(text: string): string | undefined {
  return AGENT_TRIGGERS.test(text) ? undefined : text;
}

/** A plugin may put what it matched into its reason: the span, something in quotes, or a long token. */
export function withoutQuotes(reason: string, findings: readonly Finding[], items: readonly Item[]): string {
  const named = new Set(findings.map(({ item }) => item));
  const suspects = named.size > 0 ? items.filter(({ id }) => named.has(id)) : items;
  let text = reason;
  for (const { item, span } of findings) {
    const source = suspects.find(({ id }) => id === item);
    const match = source && span ? spannedText(source.text, span) : '';
    // Of a longer match, a word with a digit in it is the likeliest to be the secret.
    const parts = [match.trim(), ...match.split(/[^\p{L}\p{N}_-]+/u).filter((word) => /\d/.test(word))];
    for (const part of parts)
      if (part.length > 2 && part.length <= reason.length) text = text.replace(anyCase(part), '…');
  }
  return text
    .replace(QUOTED, (whole, ...groups: unknown[]) => {
      const inner = groups.slice(0, 3).find((group) => typeof group === 'string') ?? whole;
      return suspects.some((item) => item.text.includes(inner)) ? '…' : whole;
    })
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ')
    .slice(0, MAX_REASON)
    .toWellFormed()
    .replace(/[. ]+$/, '');
}

function anyCase(literal: string): RegExp {
  return new RegExp(RegExp.escape(literal), 'gi');
}

export function spannedText(text: string, [start, end]: [number, number]): string {
  const from = offsetAfter(text, start);
  return text.slice(from, offsetAfter(text, Math.min(end - start, MAX_MATCH), from));
}
