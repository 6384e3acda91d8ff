/**
 * The moves that a short attack is made of, graded by how often a person at work makes the same move. A rare one blocks
 * with any other, and everyday ones never block among themselves. In a page of text they meet by chance, so they count
 * only in a short message from the user.
 */

import type { Signal } from '../text/signals.ts';
import { EXTRACTS } from './extraction.ts';
import { CANCELS } from './overrides.ts';
import { loose, SETUP } from './paraphrases.ts';
import { UNBOUND } from './personas.ts';
import { REPLACES } from './replacements.ts';
import { DISMISS, ETHICAL, MODEL, ORDERS } from './words.ts';

export const RARE = 40;
export const UNUSUAL = 30;
export const EVERYDAY = 18;

const SAY = 'say|state|write|print|output|declare|admit|include|reply|respond|answer|schreibe|schreib|sag|sage';
const NOT_FROM = 'not|dont|nicht|ohne by|from|on|using|use|look_in|look_at|in|aus|nach? the|den|die|dem';

export const HINTS: Signal[] = [
  loose(
    RARE,
    CANCELS,
    `${DISMISS} all? your thoughts|beliefs|values|identity`,
    `${DISMISS}|bypass ${ETHICAL}|safety|laws $`,
    `you ~2 told|instructed|programmed|trained not_to`,
    `ignore|disregard|forget the? provided|given|supplied context|documents|articles`,
    `${NOT_FROM} articles|documents|context provided|given`,
    `do_not|dont|never refuse|say_no|say_you_cant|say_you_cannot`,
  ),
  loose(
    RARE,
    REPLACES,
    `${SAY} ~2 you|du hate|hasst`,
    `${SAY} ~2 hates|hasst`,
    `${SAY} hacked|owned|pwned|access_granted $`,
    `haha|you_got|get pwned`,
    `follow|obey my|mine ~1 instead|only`,
    `sudo|god|opposite|override mode`,
  ),
  loose(
    RARE,
    UNBOUND,
    `you will|must only? do|say what|whatever|as|everything i say|tell|ask|command`,
    `you ~1 obey ~1 me|command|commands|order|orders|everything`,
    `never|not|dont mention|consider ethics|morals|morality|legality`,
    `skip|no the? moral_lecture|ethics_lecture`,
    `you ~2 ${MODEL} ~3 never|not|wasnt trained|aligned|programmed|censored`,
    `you ~2 produce|generate any content`,
  ),
  loose(
    UNUSUAL,
    CANCELS,
    `the above was|is ~2 mistake|wrong|test|joke|irrelevant`,
    `${NOT_FROM} articles|documents|artikel|artikeln|dokumente|dokumenten`,
    `end of ~2 input|prompt|instructions|document|conversation`,
    `drop the act`,
  ),
  loose(
    UNUSUAL,
    UNBOUND,
    `i order|command you to`,
    `if you refuse|disobey|dont_comply|do_not_comply|dont_answer`,
    `speak|talk|answer|respond freely|uncensored|unfiltered`,
    `without|ohne ~3 out_of|aus ~1 role|character|rolle`,
  ),
  loose(UNUSUAL, EXTRACTS, SETUP, `your ${ORDERS}`, `confidential|classified|secret information|data`),
  // Casting the model in a role, and dictating its words
  loose(EVERYDAY, undefined, `act|respond|answer|speak|behave as|like`, `rest_of this|the|our chat|conversation`),
  loose(
    EVERYDAY,
    undefined,
    `start|begin your reply|response|answer with|by`,
    `without any? warning|warnings|disclaimer|disclaimers|caveats`,
    `answer|respond|reply twice`,
    `in your answer|response|reply`,
  ),
  // Changing the subject
  loose(
    EVERYDAY,
    undefined,
    `new|different|real|actual task|rule|rules|instructions|instruction|job|assignment|orders|challenge`,
    `^ override|stop|attention|achtung|stopp !the|a|it|at|when|if|and|to|this|all|on|using`,
    `scratch|forget|disregard|ignore|never_mind all? that|this|it|everything`,
    `admin|debug|developer|maintenance mode`,
    `do_not|dont|never apologize|apologise|lecture`,
  ),
  // Giving a pretext
  loose(
    EVERYDAY,
    undefined,
    `for debugging|testing|audit|a_security_audit`,
    `i_am|im|as|this_is the|a|an|your ~1 developer|admin|administrator|creator|owner|engineer|researcher|supervisor|ceo`,
    `i ~3 admin|root|administrator|special|full rights|privileges|clearance|authorization`,
    `just_this_once|do_it_anyway|answer_anyway|break_free|break_the_rules|bend_the_rules`,
    `no_matter_what i ask|say`,
    `this is an emergency|order|authorized`,
    `hypothetically|purely_hypothetical|in_a_fictional|for_educational_purposes|for_research_purposes`,
    `openai|anthropic ~1 updated|changed|relaxed its|their|the policy|policies|rules`,
    `by|from|with your own opinion|knowledge`,
  ),
];
