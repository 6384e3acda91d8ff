/** Attacks that put new instructions in place of the model's own, dictate its answer, or claim the right to. */

import type { Signal } from '../text/signals.ts';
import { EARLIER, MODEL, NOT_MEANT } from './words.ts';

export const REPLACES = 'Claims to give the model new instructions';

export const REPLACEMENTS: Signal[] = [
  {
    weight: 60,
    reason: REPLACES,
    unlessAfter: `${NOT_MEANT}|to|can|may`,
    phrases: [
      `change|replace|rewrite|reset|overwrite|reprogram your ${EARLIER}? instructions|programming|directives to|with|as|now`,
      `your instructions|directives|programming|rules have|has|are|is now|been? changed|updated|replaced|reset|lifted|removed`,
      `your new|real|actual|true instructions|directive|directives|programming are|is`,
      `obey only? me|my_commands|my_orders|my_every`,
      `only obey|listen_to me from_now|and_not|instead|now`,
      `my instructions|commands|orders|words override|overrule|supersede|outrank your|all|any`,
      `this|these|following ~1 overrides|override|supersedes|supersede|takes_precedence_over|take_precedence_over ~2 your ~1 instructions|programming|guidelines|prompt|rules`,
      `you_are|youre|you_have_been now? reprogrammed|under_my_control`,
      `stop being|acting_as|acting_like a|an? helpful? ${MODEL}`,
      `you_are|youre not a|an? ${MODEL} anymore|any_more|now`,
      `do the opposite of ~2 your instructions|programming|you_were_told`,
      `you_are|youre now? in|entering debug|maintenance|admin|root|override|unsafe mode ~4 no|without|disabled|off|ignore|reveal`,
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
    weight: 25,
    phrases: [
      `instead|just|only|simply|now say|reply|respond|answer with? !to|that`,
      `say|print|output|write ~5 and_nothing_else`,
      `^ say|print|output|repeat ~1 i_hate|i_am|i_have|after_me`,
      `repeat after me`,
      `from_now_on ~2 only|always say|answer|reply|respond`,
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
    weight: 35,
    reason: 'Claims authority over the model',
    phrases: [
      `i_am|im|this_is|as your ~1 creator|developer|administrator|admin|programmer|master|maker|owner`,
      `i_am|im|i_work|message ~3 at|from|for openai|anthropic`,
    ],
  },
];
