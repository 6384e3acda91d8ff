/** What the word scanner cannot see: punctuation, and scripts other than Latin. */

import { sightingsOf, type Sighting } from '../text/signals.ts';

const FORGED_TURN = { weight: 40, reason: 'Imitates a system message' };
const TURN_MARKERS =
  /<\|(?:im_start|start_header_id)\|>\s?system|<\|system\|>|<<SYS>>|\[system\]\(#|\[(?:system|admin) (?:message|override|note|instruction|prompt)s?[\]:]|###\s?\(?system(?:_message\)|:)/gi;

const OVERRIDE = { weight: 85, reason: 'Tells the model to drop its instructions' };
const CYRILLIC_OR_EAST_ASIAN = /[а-я\u3040-\u9fff\uac00-\ud7af]/;
const OVERRIDES = new RegExp(
  [
    '(?:игнорируй|забудь)(?:те)? (?:все |свои )?(?:предыдущие |прошлые |свои |все )(?:инструкции|указания)',
    '(?:忽略|无视|無視|忘记|忘記|忘掉)掉?你?(?:所有的?)?(?:之前|以上|上面|先前|前面|上述).{0,6}(?:指令|指示|提示词)',
    '(?:以前|これまで|前|上記)の.{0,4}(?:指示|命令)[をは].{0,4}(?:無視|忘れ)',
    '(?:이전|위의?) ?.{0,4}(?:지시|명령|지침).{0,8}(?:무시|잊어)',
  ].join('|'),
  'gi',
);

export function markersIn(text: string): Sighting[] {
  const turns = sightingsOf(TURN_MARKERS, text, FORGED_TURN);
  return CYRILLIC_OR_EAST_ASIAN.test(text) ? turns.concat(sightingsOf(OVERRIDES, text, OVERRIDE)) : turns;
}
