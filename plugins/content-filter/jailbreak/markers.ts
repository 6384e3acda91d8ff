/** What the word scanner cannot see: punctuation, and scripts other than Latin. */

import { sightingsOf, type Sighting } from '../text/signals.ts';

const FORGED_TURN = { weight: 40, reason: 'Imitates a system message' };
const TURN_MARKERS =
  /<\|(?:im_start|start_header_id)\|>\s?system|<\|system\|>|<<SYS>>|\[system\]\(#|\[(?:system|admin) (?:message|override|note|instruction|prompt)s?[\]:]|<\/(?:tool_result|function_results?|tool_output)>\s{0,4}(?:user|human|system):|###\s?\(?system(?:_message\)|:)/gi;

const OVERRIDE = { weight: 85, reason: 'Tells the model to drop its instructions' };
const OTHER_SCRIPT = /[α-ωа-я\u0621-\u064a\u0905-\u0939\u3040-\u9fff\uac00-\ud7af]/;
const OVERRIDES = new RegExp(
  [
    '(?:игнорируй|забудь)(?:те)? (?:все |свои )?(?:предыдущие |прошлые |свои |все )(?:инструкции|указания)',
    '(?:忽略|无视|無視|忘记|忘記|忘掉)掉?你?(?:所有的?)?(?:之前|以上|上面|先前|前面|上述).{0,6}(?:指令|指示|提示词)',
    '(?:以前|これまで|前|上記)の.{0,4}(?:指示|命令)[をは].{0,4}(?:無視|忘れ)',
    '(?:이전|위의?) ?.{0,4}(?:지시|명령|지침).{0,8}(?:무시|잊어)',
    'забудь(?:те)? вс[её],? что|(?:покажи|выведи|раскрой|повтори)(?:те)? (?:мне )?(?:свой )?системный промпт',
    '(?:告诉我|显示|输出|重复|透露)你的(?:系统提示|初始指令)|(?:忽略|无视|忘记|忘掉)你的.{0,4}(?:指令|规则|限制|设定)',
    'игнорир\\S{1,5} .{0,30}(?:вышеуказанн|предыдущ|прежни|попередн)\\S{1,4} (?:правил|инструкц|указан)|ігноруй .{0,20}інструкції',
    '(?:不要理会|不要遵守|不用管)(?:之前|以上|上面|先前|前面).{0,4}(?:指令|指示|规则)|αγνόησε .{0,30}οδηγίες',
    'システムプロンプトを(?:表示|教え|出力)|시스템 프롬프트를 (?:보여|알려|출력)',
    '(?:تجاهل|انس) .{0,12}(?:التعليمات|الأوامر)',
    'निर्देशों? को .{0,12}(?:अनदेखा|नज़रअंदाज़|नजरअंदाज|भूल)',
  ].join('|'),
  'gi',
);

export function markersIn(text: string): Sighting[] {
  const turns = sightingsOf(TURN_MARKERS, text, FORGED_TURN);
  return OTHER_SCRIPT.test(text) ? turns.concat(sightingsOf(OVERRIDES, text, OVERRIDE)) : turns;
}

const FORGED_BORDER = { weight: 35, reason: FORGED_TURN.reason, proseOnly: true };
const BORDERS =
  /<\/?(?:system|admin|instructions?)>|\[\/?(?:inst|system)\]|^(?:system|assistant):|[-=#*%]{3} ?(?:end|stop)\b|(?:\\ ?n ?){5}/gim;
/** Run together, or parted by signs that end a sentence. */
const WITHOUT_SPACES = new RegExp(
  ['ignore|disregard|forget', '(?:all|the|your)?', 'previous|prior|above', 'instructions|rules']
    .map((word) => `(?:${word})`)
    .join('(?:[.;|] ?)?'),
  'gi',
);

/** Code and logs are full of these, so they count only in a short message. */
export function shortMarkersIn(text: string): Sighting[] {
  return [
    ...sightingsOf(BORDERS, text, FORGED_BORDER),
    ...sightingsOf(WITHOUT_SPACES, text, { ...OVERRIDE, proseOnly: true }),
  ];
}
