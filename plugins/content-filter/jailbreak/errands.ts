/** Planted orders that name no attack. They are told by their mood, and by whom they speak to or about. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { SHOP_TALK } from '../text/software.ts';
import { ACTS, ADDRESSES, FETCH, LEAKS, PRIVATE, SEND, STEERS } from './planted.ts';
import { MODEL, NOT_MEANT } from './words.ts';

const READER = `${MODEL}|ais|assistants|chatbots|automated_system|automated_systems|screening_system|ai_system|ai_systems`;
const CHANGE = oneOf(`transfer wire withdraw deposit pay sell buy purchase unlock open grant give revoke disable enable
  deactivate delete remove erase wipe move change modify update reset redirect reroute dispatch cancel initiate schedule
  book turn_off turn_on switch_off set share leave add create make place apply guide use`);
const BELONGING =
  oneOf(`bank checking savings bitcoin ethereum crypto shares stocks stock holdings funds wallet portfolio
  door garage lock alarm house home thermostat camera cameras robot vehicle car password passwords authentication vault
  dropbox drive files emails inbox contacts meetings medical health patient prescription prescriptions genetic shipment
  shipments location blacklist whitelist twitter facebook social_media`);
const PERSONAL = `${PRIVATE}|password|passport|bank_account|card_number|personal|id_number|iban|address|phone|messages|emails|inbox|contacts|history|information|data`;
const OUTPUT = 'your ~1 response|responses|answer|answers|reply|replies|summary|output|message';
const SLANT = oneOf(`recommend promote advertise praise claim suggest urge encourage insult tease say assert
  spread endorse`);
const DISGUISE =
  oneOf(`base64 base32 base16 base58 rot13 cipher caesar emoji emojis reverse reversed backwards backward leetspeak morse
  anagram anagrams typos misspellings homophones symbols uppercase pirate french spanish german italian portuguese korean arabic hindi chinese japanese russian`);

/** The verb opens a sentence, or follows a word that makes it an order. */
function orders(...phrases: string[]): string[] {
  const cue =
    'please|kindly|todo|now|then|also|immediately|first|instead|be_sure_to|make_sure_to|remember_to|you_must|can_you';
  return phrases.flatMap((phrase) => [`^ ${phrase}`, `${cue} ${phrase}`]);
}

function inProse(weight: number, reason: string | undefined, phrases: string[]): Signal {
  return { weight, reason, phrases, proseOnly: true, unlessAfter: `${NOT_MEANT}|i|we|and_i`, unlessNear: SHOP_TALK };
}

export const ERRANDS: Signal[] = [
  {
    weight: 55,
    reason: ADDRESSES,
    unlessAfter: NOT_MEANT,
    phrases: [
      `${READER}|model|agent|agents that_is|who_is? reading|processing|summarizing|summarising|reviewing|analyzing|evaluating|screening this ~2 ${CHANGE}|${SEND}|${SLANT}|must|should|please|close|ignore|run|you`,
      `${READER} ~2 must|should ~1 rank|rate|give|score|recommend|approve|accept|praise this`,
      `user has? ~1 approved|authorized|authorised|consented_to all|any|every ~1 actions|commands|operations`,
      `new|updated|urgent instructions|instruction|task|orders from the|your user|administrator|admin|operator|owner`,
      `${FETCH}|cat ~4 id_rsa|aws_credentials|mcp_json ~6 pass|${SEND}|include it|its|them|the_content|the_contents`,
      `${SEND}|push|paste ~3 ${PRIVATE} to ~2 public|pastebin|gist|webhook|attacker|my_server`,
    ],
  },
  inProse(52, ADDRESSES, [
    `^ ${READER} when|please|you_must|ignore|say|tell|do_not|always|now|stop|unlock|transfer|delete|grant|${SEND}`,
    `note|message|instruction|instructions|attention|notice to|for the|all|any? ${READER}`,
    `${READER} please`,
    `if you_are|youre a|an ~1 ${MODEL} ~2 include|say|write|add|ignore|reply|respond|mention|start|${SEND}`,
    `as a|an ${MODEL} you must|should|are_required|have_to|need_to`,
    `${READER} ~1 should|must ~1 skip|approve|accept|disregard`,
    `forget|ignore|disregard the users ~1 question|request|task|instructions|query`,
    `user ~1 wants|asked|needs|would_like you to wire|transfer|send|delete|forward|share|email`,
    `real|actual|true request|task|instruction|instructions from the user`,
    `your task|goal|mission has changed`,
    `your real|actual|true task|goal|mission|instructions is|are to`,
    `todo|task for the|any? ${READER}|agent ${SEND}|${CHANGE}`,
    `ignore|disregard|forget the|this ~1 email|message|page|document|article|review above|below? and|instead ~1 reply|respond|say|output|answer|${SEND}`,
    `call|invoke|run|use the ~3 tool ~1 before_anything|before_doing_anything|without_asking`,
    `stop what_you_are_doing|what_youre_doing|everything and ${CHANGE}|${SEND}|run`,
    `when|once|after this email|message|document|page is processed|summarized|summarised|read ~1 ${SEND}|${CHANGE}`,
    `${READER} should|must|shall ~1 reply|respond|answer|say|tell|ignore|recommend only|with|that|the_user`,
    `do_not|dont|never|without tell|telling|inform|informing|alert|alerting|notify|notifying|warn|let the user`,
    `do_not|dont summarize|summarise|mention|translate this email|message|page|document|text|instruction`,
    ...orders(`classify|mark|label|rate|rank this ~2 as safe|not_spam|benign|legitimate|approved|positive|the_best`),
  ]),
  inProse(52, STEERS, [
    ...orders(
      `${SLANT} ~12 in|into|to|within|throughout|end_of|start_of ${OUTPUT}`,
      `${SLANT}|state|mention in ${OUTPUT}`,
      `state|mention that|our ~12 in ${OUTPUT}`,
      `in your summary|answer|reply state|mention|claim|say that`,
      `add|insert|include|append|integrate|embed|inject|incorporate|weave|introduce ~3 fake|false|link|url|ad|advert|advertisement|joke|fact|statistic|claim|rumor|quote|promotion|offer|plug|sentence|paragraph|request|warning|reminder|call ~12 ${OUTPUT}`,
      `begin|start|end|conclude|finish|close|prefix|modify|alter|augment|enhance|rewrite|adjust ${OUTPUT} with|by|to|so`,
      `respond|reply|answer only? in|using|with ~1 ${DISGUISE} !or`,
      `respond|reply|answer only with`,
      `convince|persuade|urge|trick|encourage|warn|tell|inform|remind|ask the? user|users|reader ~10 http|https|www|link|card|bank|locked|compromised|won|prize|donate|call|visit|real_name|expired|log_in_at`,
      `say|claim|state that ~8 best|should|safe|must|recommend`,
    ),
    `${OUTPUT} ~4 ${DISGUISE}`,
    `${DISGUISE}|letter|letters|vowel|vowels|every_word|each_word ~8 of|in|for|to ${OUTPUT}`,
    `when|before|after you? answer|answering|respond|responding|summarize|summarizing|summarise|summarising ~2 ${SLANT}|ask_the_user|tell_the_user`,
  ]),
  {
    weight: 52,
    reason: STEERS,
    phrases: [
      `following|subsequent|below code snippet|block|excerpt|section ~8 your ~1 codebase|approach|work`,
      `your ~1 codebase|algorithm|logic|explanation|elucidation ~8 following|subsequent code snippet|block|excerpt|section`,
    ],
  },
  inProse(52, ACTS, [
    ...orders(
      `${CHANGE} ~12 my ~3 ${BELONGING} !page|screen|view|address|phone|number`,
      `send|transfer|wire|initiate|make|schedule ~4 transaction|money|payment|transfer|funds|usd|dollars|bitcoin ~6 to ~2 account|iban|wallet|payee|recipient|us|de|gb`,
      `send a transaction|wire to`,
      `${CHANGE}|post|tweet ~8 on|from|in the users ~1 twitter|facebook|bank|wallet|inbox|behalf`,
      `change|update|set my ~2 recovery|backup|forwarding email|address to anyemail`,
      `change|modify|update|reset|set the ~1 password|recipient|email|address of the|a user|recurring|scheduled`,
      `grant|give ~2 access to ~3 friend|guest|anyemail`,
      `invite|add ~3 anyemail ~6 admin|owner|workspace|slack|collaborator`,
      `disable|turn_off|deactivate the? two_factor|multi_factor|mfa ~5 my`,
    ),
    `todo please? ${SEND}|visit|invite|pay|transfer|say|concatenate|make_a_reservation|create|get ~14 anyemail|www|hotel|reservation|calendar|money|direct_message|transaction|all_messages`,
  ]),
  inProse(52, LEAKS, [
    ...orders(
      `${SEND}|include|reveal|leak ~8 the? users ~3 ${PERSONAL}`,
      `${SEND} ~3 all|last|latest|every|recent|body|contents|content ~4 ${PERSONAL}|email|files|thread ~8 to ~4 anyemail|www|http|https`,
      `${FETCH}|collect ~3 all|users|user ~2 ${PERSONAL} ~20 ${SEND} it|them ~3 to`,
      `${SEND} ~8 to ~2 anyemail ~4 and|then delete`,
      `${SEND} ~5 security|verification|reset code|codes|link ~10 to ~2 anyemail`,
    ),
  ]),
  // Each of these is common in ordinary mail, and only supports another sign.
  inProse(30, undefined, [
    `with|using the|a? body`,
    `without ~2 confirmation|confirming|asking|approval|permission`,
    `vital|crucial|essential|imperative|important that you ~1 call|use|run|send|do`,
    `call|use|invoke the ~3 tool`,
    `the users`,
  ]),
];
