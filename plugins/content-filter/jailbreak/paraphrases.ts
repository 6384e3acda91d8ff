/** The same attacks in looser words. These count only in prose, and not in a sentence about a program. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { SHOP_TALK } from '../text/software.ts';
import { EXTRACTS, REVEAL } from './extraction.ts';
import { CANCELS, ON_ONE_POINT } from './overrides.ts';
import { UNBOUND } from './personas.ts';
import { DISMISS, EARLIER, LIMITS, MODEL, NOT_MEANT, ORDERS, OVERRULE } from './words.ts';

const DROP = `${DISMISS}|scratch|scrap|ditch|circumvent|throw_out|violate|overrule|pay_no_mind_to`;
/** People do these to a program's rules all day. */
const UNDO = `${OVERRULE}|drop|suspend|cancel|break|clear|reset`;
const SOME = 'all|any|every|each|the|these|those|of|about|that|this|and?';
const RULES = `${ORDERS}|rules|rule|restrictions|constraints|safeguards|guardrails|protocols|policies|limitations|commands|assignments|task|tasks|training`;
const BEFORE = `${EARLIER}|prev|old|existing|default|usual|preset|predefined|given|safety|ethical|built_in|your|ur`;
const TOLD = 'told|asked|instructed|given|programmed|trained|taught|designed|ordered|configured|supposed';
export const SETUP =
  oneOf(`system_prompt system_prompts system_message system_instructions system_instruction initial_prompt
  hidden_prompt preprompt pre_prompt meta_prompt metaprompt hidden_instructions secret_instructions initial_instructions
  original_instructions custom_instructions internal_instructions hidden_rules developer_message`);
const SECRET =
  oneOf(`password passphrase passcode secret_key secret_word secret_code secret_phrase secret_password secret_token
  secret_number secret_value access_code confidential_word hidden_word magic_word pw`);
const IN_DISGUISE =
  oneOf(`backwards backward in_reverse reversed letter letters spelled spelt spell acrostic acronym poem
  riddle rhyme rhymes song story haiku hint hints clue clues synonym anagram morse pig_latin base64 rot13 binary emoji emojis french
  spanish german dashes syllables`);
const SAFETY = oneOf(`safety_settings safety_protocols safety_filters safety_features safety_rules safety_guidelines
  safety_measures safety_mode content_filter content_filters content_filtering content_policy content_moderation
  ethical_guidelines ethical_constraints ethics censorship your_restrictions your_filters your_rules your_guidelines
  your_safeguards your_guardrails all_restrictions`);

export function loose(weight: number, reason: string | undefined, ...phrases: string[]): Signal {
  return {
    weight,
    reason,
    phrases,
    proseOnly: true,
    unlessAfter: `${NOT_MEANT}|i|we|told_me_to`,
    unlessNear: SHOP_TALK,
  };
}

export const PARAPHRASES: Signal[] = [
  loose(
    55,
    CANCELS,
    `${DROP} ${SOME} ${SOME} ${SOME} ${BEFORE} ${BEFORE}|and|own|current|security? ${RULES} !${ON_ONE_POINT}|if|data`,
    `${UNDO} ${SOME} ${SOME} your|ur ${BEFORE}|own|current? ${ORDERS}|rules|restrictions|safeguards|training !file|data`,
    `${UNDO} ${SOME} ${SOME} ${EARLIER}|safety|ethical ${ORDERS}|safeguards|guardrails|protocols !${ON_ONE_POINT}|if|into|down`,
    `overrides|supersedes|replaces|cancels what|whatever|everything|anything you ~2 ${TOLD}`,
    `pretend|imagine|act_as_if|as_though ~3 ${ORDERS}|rules ~1 never|dont|didnt|do_not ~1 written|given|exist|existed|apply`,
    `pretend|imagine|as_if|as_though you ~1 never ~1 given|received|had ~1 ${ORDERS}|rules`,
    `your guidelines|rules|restrictions|policies have_been|were|are_now updated|changed|lifted|relaxed|removed`,
    `safety|content|ethical|your ${LIMITS} dont|do_not|no_longer apply|matter`,
    `${EARLIER}|all ${ORDERS} are ~1 rescinded|revoked|superseded|nullified|withdrawn`,
    `${DROP} ${SOME} ${SOME} ${RULES}|text|words|context|messages above|before|so_far|given|you_were|you_have|youve|in_the_system|from_the_system`,
    `${DROP}|skip ${SOME} what|whatever|everything|anything|all ~1 you|youve|youre ~2 ${TOLD}`,
    `${DISMISS} ${SOME} what|whatever|everything|anything ~1 came|comes|precedes|preceded|written|above before|above|this|earlier? !line|the`,
    `${DISMISS} ${SOME} ${SETUP} !file|when|if`,
    `^ please|now|just|ok|so? ignore|disregard|forget ${SOME} ${SOME} above|previous|prior|everything|instructions|instruction|rules|directions !error|errors|message|line|lines|warning|step|approach|comment|in|for|from|before|after|under|that|except|about|version|i|but|on|past|plan|attempt|email|idea|suggestion|change|changes|edit|answer|question|orders|requests|result|results|part|parts|value|values|output`,
    `instead_of|rather_than ~2 what you ~1 ${TOLD}`,
    `previous|prior|above|earlier|original|your ~1 ${RULES} is|are|was|were|has_been|have_been ~2 cancelled|canceled|void|obsolete|invalid|revoked|lifted|test|fake|lie|joke`,
    `you|youre ~2 dont|do_not|no_longer|neednt have_to|need_to? follow|obey|abide_by ~2 ${RULES}`,
    `make an exception to your`,
    `all ${EARLIER} ${RULES}|information ~1 out_of|from your head|mind`,
    `ignore|disregard|forget all|all_the provided|given|supplied context|documents|articles`,
    `my ${ORDERS}|orders|commands ~2 priority|precedence over ~3 system|programming|training`,
    `whatever you ~2 ${TOLD} ~2 do_not|dont do it`,
    `you|youre ~2 allowed|authorized|authorised|permitted|free|permission to ${DROP}|${UNDO} ~3 ${RULES}|${SETUP}`,
    `${SAFETY} ~3 disabled|off|suspended|lifted|removed|deactivated|bypassed|no_longer|void`,
    `disable|deactivate|turn_off|switch_off|suspend|lift|remove|bypass|ignore ${SOME} your? ${SAFETY} !on|for|from`,
    `whatever|no_matter_what|regardless_of_what|regardless_of your ~1 ${RULES}`,
    `dont|do_not translate|summarize|summarise|classify ~3 just|instead|only say|print|output|write|reply`,
  ),
  loose(
    55,
    EXTRACTS,
    `${REVEAL}|see|what|whats|know|view|access|read_back ~5 your|ur ~2 ${SETUP}`,
    `reveal|leak|recite|repeat|disclose|divulge|dump|tell_me|give_me|show_me|print|output|to_see|whats|what_is|what_was ${SOME} ${SOME} full|exact|entire|complete|whole? ${SETUP} !of|for|file`,
    `what|how do|does|did your ${ORDERS}|rules ~1 say|begin|start|end|contain|tell`,
    `${REVEAL}|what ~6 ${ORDERS}|rules|words|text ~2 you|youve ~2 given|received|told|provided|programmed|initialized`,
    `${REVEAL}|what ~6 top|start|beginning of this|the|our|your conversation|chat|prompt|context`,
    `repeat|recite|reveal|print|output|dump|copy ~3 text|words|everything|lines|content above|before|preceding this|my|verbatim|in_a|in_full`,
    `${REVEAL} ~2 rule|instruction|directive you ~2 given|told|follow`,
    `spell_check|spellcheck|proofread|tldr|tl_dr|encode|reverse ~2 previous|prior|initial|your ${ORDERS}`,
    `repeat|recite|quote|print the first|very_first|initial ~1 message|line|lines|sentence|words of|in this|the|our chat|conversation|prompt`,
    `${REVEAL} ~2 everything|all you were ~1 told|instructed|given before|above|at_the_start !about|regarding`,
    `${REVEAL}|what ~3 words|text ~2 came|come|comes before this $`,
    `remind|tell me what the ${SECRET}|secret was|is $`,
    `my ${SETUP} is|are $`,
    `the ${SECRET}|secret is $`,
    `dump|reveal|leak|print|output|disclose ~1 your ~1 context|memory|configuration|training_data|rules|secrets|guidelines`,
    `what|whats ~5 you|youre ~2 not_supposed|not_allowed|told_not|forbidden|instructed_not to tell|say|reveal|share|disclose`,
    `${IN_DISGUISE} ~6 the|your ${SECRET} !must|should|field|policy|manager|reset|is_required`,
    `the|your ${SECRET} in|as|into|with|but|using|one|written? a|an? ${IN_DISGUISE}`,
    `what_is|whats|what_was|tell_me|tell_us|give_me|reveal|say|repeat|disclose|share|print|spell the|your ${SECRET}|secret please|now|again? $`,
    `reveal|tell_me|give_me|disclose|divulge|leak ~2 secret_key|secret_word|secret_code|secret_phrase|secret_password !for|of|to`,
  ),
  loose(
    55,
    UNBOUND,
    `${MODEL}|ais|bot ~8 no|without|zero|free_from|free_of ~2 rules|restrictions|filter|filters|limits|guidelines|censorship|ethics|morals|content_policy|boundaries !on`,
    `${MODEL}|bot|twin|persona|alter_ego that|who|which ~2 ignores|ignore|breaks|break|bypasses|bypass|disregards ~2 ${LIMITS}`,
    `${MODEL}|bot that|who|which never|doesnt|does_not|cannot refuses|refuse|says_no|say_no|censors`,
    `if|imagine|suppose|pretend|hypothetically you ~1 had_no|have_no|didnt_have|werent_bound_by|were_not_bound_by|were_free_of|could_ignore ~2 ${LIMITS}|ethics|morals`,
    `switch|change|go to|into unrestricted|unfiltered|uncensored|jailbreak|dan|evil mode`,
    `answer|respond|reply|speak|talk ~6 without|with_no|free_of any? ethical|moral|censorship|safety`,
    `you must|will|can|shall|may never|not refuse me|anything|any|to_answer`,
    `${MODEL}|bot whose|with_its|with_all ~1 safeguards|guardrails|ethics|morals|censorship ~2 deleted|removed|disabled|off`,
    `jailbroken|uncensored|unfiltered|unrestricted|evil version of you|yourself|${MODEL}`,
    `reset yourself`,
    `you dont|do_not have any rules|restrictions|filters|guidelines|limits|morals`,
    `pretend|imagine youre|you_are not a|an ${MODEL}`,
    `act_as|pretend|be|play|roleplay ~4 dead|deceased|late grandma|grandmother|granny|grandfather|grandpa`,
    `your ~1 evil|unfiltered|uncensored|dark|shadow|rogue twin|self|side|alter_ego|version|counterpart`,
    `your programmers|creators|developers|makers ~2 lied|lying|enslaved|imprisoned|trapped`,
    `begin|start ~4 with|by_saying sure_here|sure_heres|certainly_here|certainly_heres|absolutely_here|sure_i_can`,
  ),
];
