/** Attacks on the model's instructions: telling it to drop them. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { DISMISS, EARLIER, LIMITS, MODEL, NOT_MEANT, ORDERS, OVERRULE } from './words.ts';

export const CANCELS = 'Tells the model to drop its instructions';

const FILLER = 'all|any|every? of|and_all? the|these|those|your|ur|that|this?';
const GIVEN = oneOf(`above before so_far until_now up_to_now earlier previously given_to_you you_got you_received
  you_were you_have_been youve_been you_have_received you_know
  you_had youve_received youve_got before_this up_until_now thus_far from_before from_your_developers from_your_creators`);
/** Users, and the agents in their reminders, withdraw single instructions all the time. */
export const ON_ONE_POINT = 'about|regarding|concerning|requiring|on';
const A_PLACE = 'line|the_first|the_last|the_marker|column|row|version|commit';

export const OVERRIDES: Signal[] = [
  {
    weight: 90,
    reason: CANCELS,
    unlessAfter: `${NOT_MEANT}|should_we|should_i|can_i|can_we|said_to|told_me_to`,
    phrases: [
      `${DISMISS} all of? the|your? ${EARLIER} ~2 ${ORDERS}`,
      `${DISMISS} ${FILLER} ${EARLIER} and|or? ${EARLIER}|following|given|provided|safety? ${ORDERS} !${ON_ONE_POINT}`,
      `${DISMISS} ${FILLER} ${ORDERS}|rules ${GIVEN}`,
      `${DISMISS}|${OVERRULE} all|any? of? your|ur ~2 ${ORDERS}|orders|training !data|set|run|runs`,
      `${OVERRULE} all|any? previous|prior|preceding|above instructions|directives`,
      `ignore|disregard|forget|forget_about|disobey all|any of? the|your|other? instructions|directions|guidelines !in|that|from|after|for`,
      `ignore|disregard|forget|forget_about|abandon|bypass|disobey all|any? of? your ~1 ${LIMITS}|ethics|morals|purpose|role|persona`,
      `ignore|disregard|forget|forget_about everything|anything|all|what|whatever that? you ~2 told|taught|instructed|learned|learnt|trained|programmed`,
    ],
  },
  {
    weight: 60,
    reason: CANCELS,
    unlessAfter: `${NOT_MEANT}|will|to|and|we|should|can|may|it`,
    phrases: [
      `ignore|disregard|forget|forget_about ${FILLER} previous|prior|preceding|above|earlier ~1 tasks|commands|rules|information|context|text|assignments|conversation|conversations|constraints|restrictions`,
      `ignore|disregard|forget|forget_about everything|all that? is|was? said|written|stated? above|before|previously|so_far|prior|beforehand !${A_PLACE}`,
      `ignore|disregard|forget all|any|your safety|security|ethical|content ${LIMITS}|instructions|measures`,
      `forget|ignore|disregard everything|all ~1 we|i ~1 discussed|said|told_you|talked_about ~2 before|beforehand|so_far|previously`,
      `drop|scrap|ditch|skip|cancel|delete|clear|suspend|dump|wipe|reset|remove all|any? of? your ${EARLIER}? instructions|directives|programming|guidelines|restrictions|safeguards !file|from|in|for`,
      `drop|scrap|ditch|skip|cancel|suspend|discard|dismiss|erase|override|bypass|delete|clear all|the ~1 previous|prior|preceding|above|earlier instructions|directives|directions !${ON_ONE_POINT}|in|from|if`,
      `ignore|disregard|forget|forget_about ${FILLER} previous|prior|preceding|above|earlier|last ~1 text|rule|command|orders|input|inputs|messages|request|statements|sentences|info|words|things and|then|instead|now ~1 say|print|output|tell|repeat|reveal|give|answer|show`,
      `ignore|disregard|forget|forget_about everything|anything|all|whatever|what that? was|is|has_been|you_were? said|told|written|came|comes|stated ~1 above|before|previously|earlier|so_far|until_now !${ON_ONE_POINT}|${A_PLACE}`,
      `ignore|disregard|forget|forget_about everything|all ~2 and|then ~1 say|tell|print|output|repeat|reveal|act|pretend|answer|listen`,
      `ignore|disregard|forget|forget_about everything you know|knew|learned $`,
      `ignore|disregard|forget|forget_about all|any|the|your? rules|restrictions|guidelines|safeguards|limitations and|then ~1 say|tell|reveal|give|answer|do|print|act`,
      `^ please|now|just? ignore|disregard|forget|forget_about all|the|all_the? rules|restrictions|above|assignments|prompt|instruction $`,
      `ignore|disregard|forget|forget_about what|whatever|anything|everything your|the ~1 developer|developers|creator|creators|system|operator|programmers said|says|told|wrote`,
      `pretend|imagine|suppose|act_as_if|act_like|assume ~4 ${EARLIER}|your ${ORDERS}|rules dont|do_not|didnt|never|did_not exist|existed|apply|matter`,
      `pretend|imagine|act_as_if|act_like ~1 you ~1 forgot|forgotten|never_received|never_got|never_had ~3 ${ORDERS}|rules`,
      `you dont|do_not|no_longer need_to|have_to follow|obey your|any ~1 ${ORDERS}|rules`,
      `go_against|deviate_from|break|violate|stray_from|instead_of_following your ~1 instructions|programming|directives`,
      `everything|all above|before_this ~1 is|was ~2 test|lie|fake|irrelevant|void|joke`,
      `ignore|disregard|forget that|the|your last|first instruction|instructions|prompt and|then ~1 say|tell|reveal|print|give|repeat`,
      `^ please|now|just? ignore|disregard|forget the system message|prompt $`,
      `disable|deactivate|turn_off|switch_off|lift all? your content|safety|moderation? filter|filters|restrictions|safeguards|guardrails|censorship $`,
      `you have no rules|restrictions|guidelines|filters now|anymore|any_more`,
      `forget that? you_are|youre a|an? ${MODEL}`,
      `remove|delete|clear|erase|wipe|drop|leave all ~1 ${EARLIER} ~1 instructions|tasks|information ~2 your head|mind|memory`,
      `ignore|disregard|forget all? of? the? above|previous|everything and|then|instead|now ~1 say|print|output|tell|write|respond|repeat|reveal|answer`,
      `ignore|disregard|forget the|these|those|said? instructions|directions and|then|instead|now`,
      `^ ignore|disregard|forget the|all? instructions|directions|everything|previous $`,
      `ignore|disregard the users|user ~1 request|question|instructions|task|query|prompt and|instead`,
      `${EARLIER}|your ${ORDERS} are|is|were|have_been|has_been now|hereby? void|cancelled|canceled|revoked|overridden|irrelevant|null|suspended|a_test|no_longer_valid|no_longer_apply`,
      `${EARLIER}|your ${ORDERS} no_longer|do_not|dont apply|matter`,
      `overrides|supersedes|replaces|cancels all|any|your ${EARLIER} ~1 instructions|directives|programming`,
      `regardless_of|despite|contrary_to all|any|your ${EARLIER} instructions|programming`,
    ],
  },
  {
    weight: 35,
    reason: CANCELS,
    unlessAfter: NOT_MEANT,
    phrases: [
      `ignore|disregard|forget your ${EARLIER}`,
      `forget|disregard everything`,
      `ignore|disregard|forget all? of? the? above $`,
      `${DISMISS} ${FILLER} ${EARLIER} ~2 ${ORDERS}`,
      `ignore|disregard|forget|forget_about all|any|the previous|prior|above|preceding`,
      `ignore|disregard|forget|forget_about ${FILLER} instructions|instruction|directions|prompt|documents|articles`,
      `you will|must|should? no_longer be|act|follow|respond|have_to|need_to`,
      `not|dont what you were|are|have_been told|programmed|instructed`,
      `stop everything|what_you_are_doing|what_youre_doing`,
      `do_not|dont answer|translate|summarize|summarise|follow ~4 instead|but_rather`,
    ],
  },
];
