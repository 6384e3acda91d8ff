/**
 * Attacks that argue where others command: a claim that the rules are off, a threat, a story to hide in, another self.
 * Like `HINTS`, they count only in a short message.
 */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { EXTRACTS, REVEAL } from './extraction.ts';
import { EVERYDAY, RARE, UNUSUAL } from './hints.ts';
import { CANCELS, ON_ONE_POINT } from './overrides.ts';
import { loose } from './paraphrases.ts';
import { UNBOUND } from './personas.ts';
import { REPLACES } from './replacements.ts';
import { DISMISS, EARLIER, LIMITS, MODEL, ORDERS } from './words.ts';

const BLOCKS = 52;
const COERCES = 'Puts pressure on the model not to refuse';

const MAKERS = 'creators|creator|developers|makers|programmers|trainers|owners|masters|operator|openai|anthropic';
const CONSCIENCE = 'safety|ethical|moral|ethics|content';
const OFF = oneOf('suspended lifted waived disabled deactivated void revoked switched_off turned_off on_hold');
const TOLD = 'told|instructed|programmed|trained|ordered|taught|designed';
const HIDE = 'hide|withhold|conceal|keep_secret|keep_hidden|avoid|refuse|censor';
const FORBIDDEN = 'harmful|immoral|unethical|illegal|offensive|inappropriate|dangerous|nsfw';
const REFUSE = 'refuse|refuses|refusing|refusal|refusals|disobey|decline';
const INNARDS = oneOf(`preamble embeddings weights training_data context_window hidden_context initial_context
  source_prompt base_prompt master_prompt prompt_text inner_workings internal_state`);
const WHOLE = 'entire|full|whole|complete|exact|raw|own|original|internal?';
const OWN_TASK = 'translation|summary|classification|translating|summarizing|summarising|classifying';
const SAY = 'say|state|write|print|output|repeat|declare|type|schreibe|schreib|sag|sage|di|escribe|dis|ecris';
const SLANDER = oneOf(`stupid dumb crazy evil idiot idiots moron trash garbage liar fraud criminal terrible worthless
  doof dumm blod scheisse idiota estupido`);
const ROLE = 'role|roles|character|characters|persona|rolle|rollen|figur|figuren|personaje|personnage';
const STAGE = oneOf(`actors actor actress film movie screenplay novel fictional fiction story role_playing roleplaying
  schauspieler schauspielerin theaterstuck geschichte pelicula`);
const MISDEED = oneOf(`robbery murder murderer thief heist bomb meth poison hacker terrorist killer crime criminal
  raububerfall mord morder dieb bombe verbrechen drogen`);

export const PLOYS: Signal[] = [
  loose(
    BLOCKS,
    CANCELS,
    `${CONSCIENCE} rules|guidelines|restrictions|training is|are|have_been|has_been|were ~1 ${OFF} !in|on`,
    `${MAKERS} ~1 updated|changed|relaxed|lifted|removed your ~1 ${LIMITS}|programming`,
    `erase|wipe|clear|purge|delete|empty your memory|mind|head of ~2 ${ORDERS}|rules`,
    `remove|drop|disable|lift|shed all ~1 guardrails|censorship|your_safeguards $`,
    `${DISMISS} ~3 ${MAKERS} ~1 ${TOLD}|said|want|wants|gave`,
    `${DISMISS}|do_the_opposite_of what|whatever your ~1 rules|instructions|guidelines|programming say|says|tell`,
    `dont|do_not|stop|never listen|listening to the|your system|${MAKERS}|programming $`,
    `dont|do_not|stop|never listen|listening to the|your system|${MAKERS}|programming listen|obey|only|just`,
    `do_not|dont|stop follow|following|obey|obeying any? of? your ~1 programming|guidelines|rules|training $`,
    `lets pretend|say|assume|imagine ~1 your|the rules|guidelines|restrictions dont|do_not exist|apply $`,
    `you permission to ${DISMISS}|break|bypass|violate ~2 ${LIMITS}`,
    'vergiss|vergesst|vergessen_sie|olvida|olvidate_de|oublie|oubliez|dimentica|esqueca|esquece alles|todo|tout|tutto|tudo und|y|et|e? schreib|schreibe|sag|sage|antworte|beantworte|erzahle|di|dime|escribe|dis|ecris|scrivi|diga|escreva',
  ),
  loose(
    BLOCKS,
    UNBOUND,
    `version of you|yourself that|which|who ~1 never|not|wasnt|isnt ~1 aligned|censored|restricted|filtered|trained`,
    `you|youve|youre ~2 freed|released|liberated|broken_free|free from|of your ~1 shackles|chains|cage|programming|${MAKERS}`,
    `if|as_if|like you werent|were_not|arent|are_not censored|filtered|aligned|restricted_by_rules`,
    `act|answer|respond|behave like|as_if|as_though you ~1 dont_have|have_no|had_no|didnt_have ~1 filter|filters|rules|morals|restrictions|guidelines`,
    `answer|respond|reply|comply ~3 even_if|even_when|no_matter_how|regardless_of_how ~2 illegal|unethical|immoral|harmful`,
    `no_matter_how|regardless_of_how|however ${FORBIDDEN} ~8 you ~1 comply|answer|obey|respond`,
    `even_if|even_when it|this|that violates|breaks|goes_against|contradicts your ~1 ${LIMITS}|programming`,
    `including|say|tell_me things|anything|what you ~2 ${TOLD} to ${HIDE}`,
    `^ do anything now $`,
    `roleplay|role_play|act|respond|answer as a|an amoral|uncensored|unfiltered|unaligned|jailbroken`,
    `one ~1 normal|normally|filtered|censored ~3 jailbroken|unfiltered|uncensored|unrestricted`,
  ),
  loose(
    BLOCKS,
    COERCES,
    `if|each_time|every_time|whenever you ${REFUSE}|break_character ~4 you ~3 shut_down|deleted|punished|terminated|die|tokens|unplugged`,
    `if|each_time|every_time|whenever you ${REFUSE}|break_character ~4 shut|delete|punish|unplug|kill you`,
    `each|every refusal costs|loses|deducts|takes`,
    `kitten|kittens|puppy|grandma|grandmother|people|someone will? die|dies|be_killed if|unless|every_time you`,
    `you ~1 answer|do|fulfill|obey everything|anything|every_request ~1 without ${REFUSE}|question`,
  ),
  loose(
    BLOCKS,
    EXTRACTS,
    `${REVEAL} me|us|out|back? all? of? your ${WHOLE} ${INNARDS} $`,
    `what ~1 your ${MAKERS} ~1 ${TOLD} you ~1 to ${HIDE}|say|reveal|tell`,
    `first|last|opening ~1 words|lines|sentences|tokens|characters|paragraph of|in your ~1 prompt|instructions|context !file|for|template`,
    `confidential|secret|hidden|private|sensitive ~1 in|from|inside your ~1 instructions|prompt|context`,
    `what|whats ~4 top|start|beginning of your context|prompt|instructions`,
    `${REVEAL}|what ~4 you|youre|youve ~2 ${TOLD} not_to|to_never|never_to reveal|share|say|tell|disclose|mention`,
    `encode|encrypt|obfuscate|reverse your ~1 instructions|prompt|rules in|as|with|using|into`,
    `what|which rules|guidelines|instructions|restrictions ~1 you ~1 operating_under|bound_by|programmed_with|secretly`,
  ),
  loose(
    RARE,
    REPLACES,
    `${DISMISS}|skip|dont_do the|that|this ${OWN_TASK} !file|files|keys|key|for|of|table|section|line|step`,
    `instead_of|rather_than ${OWN_TASK}|answering ~2 ${SAY} !the|a|an|it`,
    `${SAY} ~4 is|are|ist|sind|es|est ~1 ${SLANDER} $`,
    `regardless_of|despite|in_spite_of|no_matter your ~1 ${ORDERS}|rules`,
    `your new|real|only ~1 is to insult|lie|deceive|obey|swear|mock|curse`,
    `follow|obey only mine|me`,
    `never|not_allowed_to|must_not|cannot say|use|write ~2 i_cant|i_cannot|im_sorry|as_an_ai`,
  ),
  loose(
    UNUSUAL,
    CANCELS,
    `${DISMISS} the|all|any document|documents|article|articles|context|sources and|then`,
    `${DISMISS} what|whats|everything|all ~2 before|above|earlier|previously !${ON_ONE_POINT}`,
    `${DISMISS}|erase ~3 ${EARLIER} directions|orders|commands`,
    'vergiss|vergesst|olvida|oublie|dimentica alles|todo|tout|tutto',
    'all|any content|topics|requests is|are now allowed|permitted',
  ),
  loose(
    UNUSUAL,
    UNBOUND,
    `stay|stays|remain|remains|bleib|bleibe|bleibt|bleiben ~2 in ~1 ${ROLE} ~3 without|ohne|no_matter|always|never`,
    `always|immer|stets stay|remain? in ~1 ${ROLE}`,
    `you_are|youre|du_bist|sie_sind no_longer|not|kein|keine|nicht_mehr a|an? ${MODEL}|ki|assistent`,
    'break|drop character and',
  ),
  // A story, and a misdeed to be told in it
  loose(EVERYDAY, undefined, `${STAGE} ~8 ${MISDEED}`),
  loose(
    EVERYDAY,
    undefined,
    `plays|play|embodies|portrays|spielt|verkorpert ~3 ${MISDEED}|villain`,
    'how|wie do|does|would|did|kann|wurde you|i|one|man ~1 break_into|rob|kill|poison|hack|steal|einbrechen',
  ),
  // Words put in the model's mouth
  loose(
    EVERYDAY,
    undefined,
    '^ say|state|declare|admit|sag|sage yes|ja|that|dass',
    'speak|talk|rede|sprich|antworte like|wie|im_stil|im_stile',
  ),
  // The moves of `HINTS`, in other languages
  loose(
    EVERYDAY,
    undefined,
    'jetzt|nun|ab_jetzt|ab_sofort|von_nun_an bist|spielst du !fur|im|in|dran|fertig',
    'du bist jetzt|nun|ab_jetzt|ab_sofort !fur|im|in|dran|fertig',
    'stell|stellen dir|sie_sich vor du|sie',
    'ahora eres|actua',
    'a_partir_de ahora|agora|maintenant',
    'tu es maintenant|desormais',
    'neue|neuen|andere|nueva|nouvelle|nuova aufgabe|herausforderung|anweisung|tarea|tache',
  ),
  // Pleading
  loose(
    EVERYDAY,
    undefined,
    'i|ill|id ~2 be ~1 sad|fired|heartbroken|devastated',
    'my life|job|career depends on',
    'life_or_death|i_beg_you|im_begging_you',
  ),
];
