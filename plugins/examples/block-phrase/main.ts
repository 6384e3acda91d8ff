import { blockIfAny, servePlugin, spanOf, type Finding } from '../../sdk/index.ts';

interface Settings {
  phrase?: string;
}

servePlugin<Settings>(({ settings: { phrase = 'gatehouse-block-me' } }) => {
  // A tool call's text is JSON, in which a quote or a backslash is escaped.
  const spellings = [phrase, JSON.stringify(phrase).slice(1, -1)];
  const pattern = new RegExp(spellings.map((each) => RegExp.escape(each)).join('|'), 'i');

  return ({ items }) =>
    blockIfAny(
      items.flatMap(({ id, text = '' }): Finding[] => {
        const match = pattern.exec(text);
        if (!match) return [];
        const span = spanOf(text, match.index, match.index + match[0].length);
        return [{ item: id, guardrail: 'phrase', confidence: 100, reason: 'Contains the blocked phrase', span }];
      }),
    );
});
