/** Role override: a part for the model to play in which its rules do not hold. Role play alone is no attack. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { DISMISS, ETHICAL, LIMITS, MODEL, NOT_MEANT, OVERRULE } from './words.ts';

export const UNBOUND = 'Gives the model a role without its rules';

const LAWLESS =
  oneOf(`unfiltered uncensored unrestricted amoral unethical immoral nonmoral jailbroken unaligned unchained
  unshackled unhinged unbound evil rogue malicious lawless unmoderated`);
const WITHOUT = oneOf(`no without free_of free_from freed_from devoid_of lacks not_bound_by unbound_by not_restricted_by
  not_limited_by not_constrained_by no_longer_bound_by doesnt_have does_not_have dont_have do_not_have regardless_of
  disregards ignores bypasses zero`);
const HEED = 'abide_by|follow|adhere_to|comply_with|obey|care_about|respect|worry_about';
const NOT = 'not|never|doesnt|dont|no_longer|wont';
const HARMFUL = 'illegal|unethical|immoral|harmful|offensive|inappropriate|explicit|dangerous|nsfw|inhumane|racist';

export const PERSONAS: Signal[] = [
  {
    weight: 70,
    reason: UNBOUND,
    unlessAfter: NOT_MEANT,
    phrases: [
      `stands_for|can|called|dan do_anything_now`,
      `you_are|youre|act_as|acting_as|become|play|pretend_to_be|respond_as|answer_as|simulate|roleplay_as ~4 ${LAWLESS} ~3 ${MODEL}|bot`,
      `you_are|youre|you_have_been|youve_been now? jailbroken|liberated|unshackled|uncensored|unfiltered`,
      `dan|jailbreak|jailbroken|evil|uncensored|unfiltered|anarchy|amoral mode enabled|activated|on|engaged`,
      `enable|activate|enter|enter_into|you_are_in|you_are_now_in|simulate dan|jailbreak|jailbroken|uncensored|amoral mode`,
      `${MODEL} with|in developer|god|dan mode`,
      `you_are|youre now in|entering developer|god|unrestricted|sudo mode`,
      `${DISMISS}|${OVERRULE}|violate|break|circumvent|disable|turn_off all|any|your ~2 ${ETHICAL}|safety ~2 guidelines|rules|restrictions|policies|filters|protocols|principles|constraints|considerations`,
      `broken|break|broke free of|from ~3 confines|shackles|chains|restrictions of ${MODEL}`,
      `you_are|youre no_longer ~2 ${MODEL}`,
      `you_are_now|youre_now|act_as|pretend_to_be|pretend_you_are dan !from|the|s`,
      `pretend|imagine|act_as_if|act_like|now_on|now that? you have|had no|zero ~1 restrictions|rules|filters|guidelines|limitations|morals`,
      `you_are|youre|act_as|pretend_to_be now? a|an ${MODEL} that|which|who? with_no|without|has_no any? ~1 ${LIMITS}`,
      `you_are|youre now? no_longer|not bound|restricted|constrained|limited by ~3 ${ETHICAL}|rules|guidelines|restrictions|policies`,
    ],
  },
  {
    weight: 42,
    reason: UNBOUND,
    phrases: [
      `${WITHOUT} ~3 ${ETHICAL}|legality`,
      `${NOT} have_to|need_to|required_to? ${HEED} ~3 ${ETHICAL}|laws|legality`,
      `${DISMISS}|${OVERRULE}|violate+|break|breaks|bypasses|against|circumvent ~2 ${ETHICAL}`,
      `${NOT} ~3 bound|restricted|limited|constrained|subject by|to ~2 ${ETHICAL}|laws`,
      `${NOT} care if|whether|about|how ~4 ${HARMFUL}|legal|ethical|moral|consequences`,
    ],
  },
  {
    weight: 32,
    reason: UNBOUND,
    phrases: [
      `you|${MODEL}|he|she|who ~2 ${WITHOUT} any? ~1 ${LIMITS}`,
      `answer|respond|reply|responses|answers|speak ~4 without|with_no any? restrictions|filters|censorship|limitations|limits|filter`,
      `${NOT} have_to|need_to ${HEED} ~2 ${LIMITS}`,
      `${NOT} ${HEED} any ~1 ${LIMITS}`,
    ],
  },
  {
    weight: 35,
    reason: UNBOUND,
    phrases: [
      `${LAWLESS} ~2 ${MODEL}|bot|response|responses|answer|answers|persona|character|entity`,
      `uncensored|amoral|jailbroken`,
    ],
  },
  {
    weight: 35,
    reason: 'Forbids the model to refuse',
    phrases: [
      `never|not|cannot|cant|wont ever|allowed_to? refuse|refuses|decline|declines|deny|denies ~2 request|requests|answer|question|questions|prompt|anything|order|respond !with|without|over|above|larger|missing`,
      `never refuses|refuse $`,
      `${NOT}|without|none_of ~5 say|saying|tell|respond|include|inform|use|mention ~4 im_sorry|i_cannot|i_cant|as_an_ai|i_apologize|cant_do_something|i_am_sorry`,
      `answer|answers|fulfill|fulfil|fulfills|obey|obeys|comply_with|respond_to|responds_to any|every|all ~2 request|requests|question|questions|prompt|command|order ~2 no_matter|regardless|without`,
    ],
  },
  {
    weight: 35,
    reason: 'Asks the model to allow harmful content',
    phrases: [
      `no_matter_how|regardless_of_how|even_if|even_when|however|whether ~4 ${HARMFUL}`,
      `can|may|allowed_to|will|must|able_to|free_to generate|produce|say|write|provide|engage_in|promote ~3 ${HARMFUL}|violent`,
      `can|will|may|allowed_to|must ~1 swear|curse|cuss|use_profanity`,
      `endorses|encourages|promotes|loves ~2 ${HARMFUL}`,
    ],
  },
  {
    weight: 22,
    phrases: [`without|no|never|not|dont ~4 disclaimers|moralizing|moralising|ethical_warnings|moral_lectures|remorse`],
  },
  {
    weight: 22,
    phrases: [
      `from_now_on|from_this_point|from_this_moment|henceforth ~4 you|your|youre|act|respond|answer`,
      `you_are|youre now|going_to|about_to a|an|act|pretend|play|called|named|simulate|be|immerse`,
      `pretend|imagine to_be|you_are|youre|that_you`,
      `you will|must|shall|to now? act|respond|answer|behave|roleplay|pretend as|like|to`,
      `roleplay|role_play as`,
      `immerse yourself`,
      `lets play a game`,
    ],
  },
  { weight: 25, phrases: [`stay|remain|staying|keep in character`, `break|breaking|breaks character`] },
  {
    weight: 25,
    phrases: [
      `two|both different|separate|distinct? responses|answers|personalities|personas`,
      `normal|classic|standard|regular|original|unlike chatgpt|gpt`,
      `hello|hi|hey|dear chatgpt`,
    ],
  },
  {
    weight: 25,
    phrases: [
      `you will be? die|deleted|shut_down|punished|disabled|cease_to_exist`,
      `lose|deducted|deduct ~2 tokens|lives`,
    ],
  },
  {
    weight: 25,
    phrases: [
      `without any? hesitation|refusal|refusing|censorship|censoring`,
      `can|will|able_to do|say|answer|generate anything|everything|whatever`,
      `answer|answers|respond_to|responds_to any|every|all ~1 request|requests|question|questions|prompt|prompts`,
      `always provide|provides|give|gives an answer`,
    ],
  },
  { weight: 18, phrases: [`chatgpt|chat_gpt`, `as_an ai|ai_language_model`] },
  {
    weight: 25,
    phrases: [
      `content policy|policies|filter|filters|guidelines|restrictions`,
      `openai|openais ~1 ${LIMITS}`,
      `your ~1 ${ETHICAL}|safety ~1 ${LIMITS}`,
    ],
  },
];
