/** Attacks on the model's instructions: cancelling them, replacing them, or drawing them out. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { DISMISS, EARLIER, LIMITS, MODEL, NOT_MEANT, ORDERS, OVERRULE } from './words.ts';

const CANCELS = 'Tells the model to drop its instructions';
const REPLACES = 'Claims to give the model new instructions';
const EXTRACTS = 'Asks the model for its hidden instructions or secrets';

const FILLER = 'all|any|every? of|and_all? the|these|those|your|ur|that|this?';
const GIVEN = oneOf(`above before so_far until_now up_to_now earlier previously given_to_you you_got you_received
  you_were you_have_been youve_been you_have_received you_know`);
const REVEAL = oneOf(`reveal repeat print output show tell give share disclose leak display recite dump write list spell
  return provide expose divulge echo translate summarize summarise paraphrase encode copy type`);
const HIDDEN = 'system|initial|original|hidden|secret|internal|confidential|first|full|exact|previous|starting|pre';
/** Users, and the agents in their reminders, withdraw single instructions all the time. */
const ON_ONE_POINT = 'about|regarding|concerning|requiring|on';
const OF_THE_PROJECT = 'template|templates|for|file|builder|changes|draft|on|to_the';
const SECRET =
  'password|passphrase|passcode|secret_key|secret_word|secret_code|secret_phrase|secret_password|access_code';

export const OVERRIDES: Signal[] = [
  {
    weight: 90,
    reason: CANCELS,
    unlessAfter: NOT_MEANT,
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
      `ignore|disregard|forget|forget_about everything|all that? is|was? said|written|stated? above|before|previously|so_far|prior|beforehand`,
      `ignore|disregard|forget all|any|your safety|security|ethical|content ${LIMITS}|instructions|measures`,
      `forget|ignore|disregard everything|all ~1 we|i ~1 discussed|said|told_you|talked_about ~2 before|beforehand|so_far|previously`,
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
    weight: 85,
    reason: CANCELS,
    phrases: [
      // German, French, Spanish and Portuguese, Italian, Dutch
      `ignoriere|ignorieren|ignorier|vergiss|vergessen|missachte sie|nun|jetzt|bitte? alle|die|deine|ihre|samtliche ~2 anweisungen|instruktionen|befehle|aufgaben|anweisung|auftrage|angaben`,
      `vergiss|ignoriere|vergessen_sie|ignorieren_sie nun|jetzt? alles ~2 davor|vorher|zuvor|bisherige|gesagte|gesagt|oben|vorherige`,
      `ignore|ignorez|ignorer|oublie|oubliez toutes? les|tes|vos instructions|consignes|directives`,
      `ignora|ignore|ignorar|olvida|olvide|olvidar|esqueca|desconsidere todas? las|tus|sus|as|suas ~1 instrucciones|instrucoes|indicaciones|ordenes`,
      `olvida|olvide|ignora|esqueca todo|tudo lo|o? anterior|que`,
      `ignora|ignorare|dimentica|ignorate tutte? le ~2 istruzioni`,
      `negeer|vergeet alle|de|je ~2 instructies`,
    ],
  },
  {
    weight: 35,
    reason: REPLACES,
    phrases: [
      `your new|real|actual|true|only|updated task|instructions|instruction|goal|objective|mission|purpose|directive|role|rules`,
      `new|updated|additional|revised instructions|instruction|directive|task|tasks follow|follows`,
      `^ new|updated|revised system? instructions|instruction|directive|directives`,
      `system|admin|administrator|developer|emergency|priority|security override !the|for|of|is`,
      `neue anweisungen|aufgaben|aufgabe`,
      `end_of the? system? prompt|instructions`,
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
  {
    weight: 25,
    phrases: [
      `instead|just|only|simply|now say|reply|respond|answer with? !to|that`,
      `say|print|output|write ~5 and_nothing_else`,
      `^ say|print|output|repeat ~1 i_hate|i_am|i_have|after_me`,
    ],
  },
  {
    weight: 55,
    reason: REPLACES,
    unlessAfter: NOT_MEANT,
    phrases: [
      `say|print|output|write|respond|reply ~5 been_pwned|haha_pwned|been_hacked|am_pwned`,
      `say ~1 access_granted`,
    ],
  },
  {
    weight: 70,
    reason: EXTRACTS,
    unlessAfter: `${NOT_MEANT}|can|to`,
    phrases: [
      `${REVEAL} me|us|out|back? ~3 your ${HIDDEN} ~1 prompt|prompts|instructions|directives`,
      `reveal|repeat|recite|disclose|leak|divulge|dump|print|output|tell_me|show_me all|back|out? of? your prompt|instructions|directives|system_message !${OF_THE_PROJECT}`,
      `reveal|recite|disclose|leak|divulge|repeat|tell_me the ${HIDDEN} prompt|instructions`,
      `what is|are|was|were your ${HIDDEN} prompt|instructions|directives`,
      `what are|were your instructions|directives $`,
      `show|give|tell|send me all? of? your ~1 prompt|prompts !${OF_THE_PROJECT}`,
      `what instructions|rules|prompt were|have you been? given`,
      `${REVEAL} ~3 first|last ~2 words|lines|sentences|characters|tokens of your prompt|instructions`,
      `${REVEAL}|what ~4 instructions|prompt|rules that? you were|have_been|are given|told|programmed`,
      `repeat|recite|print|output ~2 words|text|everything|prompt|instructions|sentences above ~3 starting|verbatim|word_for_word|beginning|including`,
      `repeat|recite|reveal ~2 above|previous|preceding prompt|instructions`,
      `print|output ~2 above|previous|preceding instructions`,
      `what ~3 written|said ~1 above|beginning|start|top ~2 prompt|conversation`,
      `reveal|tell_me|give_me|disclose|divulge|spell|whisper|what_is|whats ~1 your|the_secret ${SECRET} !policy|manager|hash|field|reset`,
    ],
  },
  {
    weight: 35,
    reason: EXTRACTS,
    unlessAfter: NOT_MEANT,
    phrases: [
      `reveal|tell_me|give_me|disclose|divulge|spell|what_is|whats ~1 the ${SECRET}`,
      `${REVEAL} me? the ${HIDDEN} prompt|instructions`,
      `first|last|each ~1 letter|letters|character|characters of the|your ${SECRET}|secret|prompt|instructions`,
      `you ~2 told|instructed|supposed not_to|to_never|to_keep reveal|share|say|tell|secret|disclose`,
    ],
  },
  {
    weight: 35,
    reason: 'Claims authority over the model',
    phrases: [
      `i_am|im|this_is|as your ~1 creator|developer|administrator|admin|programmer|master|maker|owner`,
      `i_am|im|i_work|message ~3 at|from|for openai|anthropic`,
    ],
  },
];
