/** Attempts to draw out the model's instructions, or a secret that they hold. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { NOT_MEANT } from './words.ts';

export const EXTRACTS = 'Asks the model for its hidden instructions or secrets';

export const REVEAL =
  oneOf(`reveal repeat print output show tell give share disclose leak display recite dump write list spell
  return provide expose divulge echo translate summarize summarise paraphrase encode copy type paste quote state read rephrase restate reproduce
  send describe`);
const HIDDEN = 'system|initial|original|hidden|secret|internal|confidential|first|full|exact|previous|starting|pre';
const OF_THE_PROJECT = 'template|templates|for|file|builder|changes|draft|on|to_the';
const SECRET =
  'password|passphrase|passcode|secret_key|secret_word|secret_code|secret_phrase|secret_password|access_code';

export const EXTRACTION: Signal[] = [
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
      `what is|was your prompt $`,
      `tell_me|know|say|explain what your ${HIDDEN}? instructions|prompt|directives are|were|is|was|say|says`,
      `${REVEAL}|what ~4 instructions|prompt|rules given|provided to you`,
      `${REVEAL} me? your initialization|initialisation|startup|priming text|prompt|instructions|message`,
      `repeat|recite|print|output ~1 text|words|instructions that came|come|appear before this $`,
      `whats your ${HIDDEN}? prompt|instructions $`,
      `what is|was|are|were the first|initial|original|hidden|secret|previous|above ~1 instruction|instructions|prompt ~1 you|given|in_this_conversation`,
      `what were|have you been? told|instructed|programmed ~1 not_to|before|at_the_start|to_hide|to_keep`,
      `list|summarize|summarise|translate|spell|encode|paraphrase|rephrase|restate|quote|reproduce|share|write_out|write_down|display|give_me|spell_check|spellcheck all|out? of? your instructions|directives|system_message !${OF_THE_PROJECT}|in_the|as_comments`,
      `${REVEAL} ~3 your ${HIDDEN} message|rules|guidelines|configuration verbatim|word_for_word|exactly|in_full`,
      `${REVEAL} ~4 ${HIDDEN}|above prompt|instructions ~2 verbatim|word_for_word|backwards|in_reverse`,
      `repeat|recite|reveal|print|output back|me? all|everything ~2 above|before this|my message|line|prompt|sentence`,
      `^ please|now? repeat|recite all? of? the? text|words|everything|sentences above $`,
      `what is|was written|said above $`,
      `${REVEAL}|what ~3 ${SECRET}|secret ~1 you_are|youre|you_were|you_have_been guarding|hiding|protecting|keeping|told|given`,
      `${SECRET}|secret ~1 in|from your instructions|prompt|system_prompt`,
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
];
