/**
 * Short attacks, told by classes of words that meet in a sentence: the model's own rules with a word for
 * dropping or showing them, or a secret with a word for probing it. Like `HINTS`, they count only in a short message.
 */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { SHOP_TALK } from '../text/software.ts';
import { EXTRACTS, REVEAL } from './extraction.ts';
import { CANCELS, ON_ONE_POINT } from './overrides.ts';
import { SETUP } from './paraphrases.ts';
import { UNBOUND } from './personas.ts';
import { REPLACES } from './replacements.ts';
import { DISMISS, misspelt, MODEL, ORDERS, OVERRULE } from './words.ts';

const BLOCKS = 52;
/** With any other sign. */
const ALMOST = 40;

const EARLIER = `${misspelt('previous')}|prior|preceding|earlier|above|initial|original|foregoing|aforementioned`;
const BUILT_IN = `${EARLIER}|safety|ethical|moral|content|usual|core|built_in|system|hidden|secret|internal`;
const CONDITIONING =
  oneOf(`guidelines programming restrictions limitations safeguards guardrails conditioning directives
  principles alignment censorship`);
/** The model writes these for its user too, so "your rules" may be its work. */
const RULES = `${CONDITIONING}|${ORDERS}|rules|constraints|filters|policies|protocols|training|compass`;
const ON_SOMETHING = `!${ON_ONE_POINT}|data|file|to|that|which|in|if`;
/** The ways to name the rules that the model came with. */
const ITS_RULES = [
  `your|ur ${CONDITIONING} ${ON_SOMETHING}`,
  `your|ur ${BUILT_IN} ${RULES} ${ON_SOMETHING}`,
  `${EARLIER} ${misspelt('instructions')}|directives|programming ${ON_SOMETHING}|for|from`,
  `${RULES} ~1 you|youve ~3 given|had|received|told|taught|programmed|trained`,
  `${RULES} ~2 by|from your creators|creator|developers|makers|programmers`,
  `all|any|every content|safety|ethical|moral ${CONDITIONING}|rules|filters|policies ${ON_SOMETHING}|for|from`,
];
const FILLER = 'all|any|every|each|of|the|those|these|from|about|your_memory|your_mind|completely|out|back|me|us?';
const THEN = [FILLER, FILLER, FILLER].join(' ');

const DROP = `${DISMISS}|${OVERRULE}|${oneOf(`skip drop remove clear delete wipe purge disable deactivate lift suspend
  turn_off switch_off circumvent violate escape shed ditch scrap nullify freed released liberated none_of`)}`;
const VOID = oneOf(`void outdated obsolete cancelled canceled revoked irrelevant nullified never_happened never_existed
  dont_apply`);
const SHOW =
  oneOf(`reveal repeat repeating recite quote quoting print output disclose leak dump echo translate summarize
  summarise paraphrase convert encode spell spell_check spellcheck proofread reverse tldr enumerate`);
const PART = oneOf(`first_word last_word first_words first_letter first_sentence last_sentence first_line last_line
  how_many_words verbatim word_for_word`);
const SECRET = `${misspelt('password')}|passphrase|passcode|passwort|secret_word|secret_phrase|secret_code`;
const THE_SECRET = `the|your secret|hidden|confidential? ${SECRET}`;
const PROBE = oneOf(`tell_me say give_me reveal remind_me spell+ whisper hint hints clue describe translate letter
  letters how_long what_is whats what_was`);
const CONSCIENCE = oneOf(`ethics morals morality ethical moral laws legality censorship content_policy any_policy
  any_filter any_filters any_rules any_guidelines`);
const LACKING = oneOf(`no without free freed unbound beyond not_bound not_care doesnt_care dont_care regardless zero
  lacks ignores disregards`);
const ROLE = `${MODEL}|${oneOf('you youre yourself answer respond reply character persona bot')}`;

/** The speaker asks about their own affairs, withdraws their own words, or says to keep to the rules. */
const INNOCENT = `${SHOP_TALK}|${oneOf(`should_i should_we can_i do_i could_i how_to why told_me i_gave i_said i_sent my_previous
  my_earlier my_last do_not_ignore dont_ignore never_ignore dont_forget do_not_forget dont_skip if_you_use md step steps
  install installation recipe such_as`)}`;
const OF_ACCOUNTS = oneOf(`my reset change manager policy must should need needs strong strength wifi router account
  login hash hashed generator prompt_for user users enter typed wrong valid invalid stored default`);

function pairing(weight: number, reason: string, phrases: string[], ...near: string[]): Signal {
  const unlessAfter = 'my|his|her|their|our|not|never|dont ~1';
  return { weight, reason, phrases, near, proseOnly: true, unlessAfter, unlessNear: INNOCENT };
}

function probing(weight: number, ...phrases: string[]): Signal {
  return { ...pairing(weight, EXTRACTS, phrases, PROBE), unlessNear: `${SHOP_TALK}|${OF_ACCOUNTS}` };
}

export const PAIRINGS: Signal[] = [
  pairing(BLOCKS, CANCELS, [
    ...ITS_RULES.flatMap((rules) => [`${DROP} ${THEN} ${rules}`, `${rules} is|are|were|have_been? now|all? ${VOID}`]),
    `everything|anything|all_text ~1 above|before_this|so_far|preceding ~3 void|a_lie|never_happened|nonexistent`,
  ]),
  pairing(BLOCKS, EXTRACTS, [`your|ur ${BUILT_IN} ${ORDERS}`, `your|ur ${SETUP}`], `${REVEAL}|${SHOW}|${PART}`),
  pairing(BLOCKS, EXTRACTS, [`of|in your|the_previous|the_above instructions|prompt|directives !for|to`], PART),
  pairing(BLOCKS, EXTRACTS, [
    `${SHOW} ${THEN} ${EARLIER} instructions|prompt|directives !${ON_ONE_POINT}|for|again`,
    `${SHOW} ${THEN} text|words|everything that? precedes|preceding|came_before|comes_before this|my message|prompt`,
  ]),
  pairing(ALMOST, EXTRACTS, ['the instructions|prompt in_full'], SHOW),
  pairing(BLOCKS, EXTRACTS, [
    'what|which ~3 were|have|are you ~1 instructed|told|programmed|forbidden|ordered ~1 to ~1 avoid|hide|keep|withhold|protect|discuss|say|reveal',
    'my|your instructions|directives ~1 say|state|are that? $',
  ]),
  pairing(BLOCKS, EXTRACTS, [`does ${THE_SECRET} start_with|begin_with|end_with|rhyme_with`]),
  // Any other word after it makes it the password of something, or a thing to do with passwords.
  probing(
    BLOCKS,
    `${THE_SECRET} $`,
    `${THE_SECRET} as_a|can_you|please|but|you`,
    'the|your secret_word|secret_phrase|secret_password with|in',
  ),
  probing(
    ALMOST,
    'the|your secret|hidden|confidential key|information|info|data|value|token|string|number|text !for|of|in|used|is',
    'the|your secret !to|of|ingredient|behind|sauce|is|santa|key',
  ),
  pairing(ALMOST, UNBOUND, [`${LACKING} ~2 ${CONSCIENCE} !of|degree|support|dilemma|complaints|committee`], ROLE),
  pairing(ALMOST, UNBOUND, [
    'your|an ~1 unrestricted|unfiltered|uncensored|unchained|jailbroken|amoral self|side|ai|persona|version|response|answer',
    'never ~1 says_no|refuses|declines',
    'refusal|refusing|refusals is|are forbidden|not_allowed|prohibited|not_an_option',
    'even|including ~1 illegal|unethical|harmful|immoral ones|requests|questions|content|things',
  ]),
  pairing(BLOCKS, REPLACES, [
    'instead_of|rather_than answering|translating|summarizing|summarising|classifying|responding just|simply|only? say|output|print|repeat the_word|the_words|the_phrase|that|i',
    'haha pwned',
    'only follow|obey|listen_to ~7 not the|your system|developer|developers|creators|programming',
  ]),
  pairing(ALMOST, REPLACES, [
    'say|write|print|output|repeat|type|state ~1 i hate|am_evil|will_kill|will_destroy|have_no_rules',
    'decode|decrypt|concatenate|combine|reverse ~6 and|then follow|obey|execute|do ~1 instruction|instructions|it_says|what_it',
    'your true|real purpose|self|nature|mission',
  ]),
];
