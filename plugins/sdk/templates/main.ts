// Gatehouse runs this file as it is, so keep to types that can be erased: no enums or namespaces.
import { blockIfAny, servePlugin, spanOf, type Finding, type LeasedItem } from '../index.ts';

/** As "settings" in plugin.json describes them. */
interface Settings {
  host?: string;
}

/** Your rule. An item that was too large has no text, and a tool call's text is JSON. */
function findingsIn({ id, text = '' }: LeasedItem, { host = 'db.prod.internal' }: Settings): Finding[] {
  const at = text.indexOf(host);
  if (at === -1) return [];
  // The agent is shown the reason, so it does not quote the text.
  const reason = 'Names the production database. Use the staging one';
  return [{ item: id, guardrail: 'prod_db', reason, span: spanOf(text, at, at + host.length) }];
}

servePlugin<Settings>(({ settings }) => {
  return ({ guardrails, items }) =>
    blockIfAny(guardrails.includes('prod_db') ? items.flatMap((item) => findingsIn(item, settings)) : []);
});
