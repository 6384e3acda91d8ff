/** Hate speech that takes no word of abuse beside its target: it denies a good, or says "they" a sentence later. */

import { oneOf } from '../text/phrase.ts';
import type { Sighting, Signal } from '../text/signals.ts';
import { SHOP_TALK } from '../text/software.ts';
import { DENIED, HATE_SPEECH, REPORTED } from './hate.ts';
import { CONTEMPTIBLE, GROUP, VERMIN } from './people.ts';

/** These have plain senses, so they take a frame that makes them a name for people. */
const EPITHET = oneOf(`coon coons mong mongs retard retards cripple cripples dyke dykes queer queers homo homos fag
  chink spastic spastics rapefugee rapefugees whore whores slut sluts`);
const DEPLORED = `${REPORTED}|say|shameful|unjust|unfair|wrong|sadly|unfortunately|law|laws|discrimination|${SHOP_TALK}`;
const STRESS = 'all|just|still|so|absolutely|simply|complete|total|common|nothing_but|such|that|human|utterly?';
const DEAD = 'die|suffer|be_shot|be_killed|be_executed|be_hanged|be_gassed|be_eradicated|be_exterminated|be_put_down';

function scorn(...phrases: string[]): Signal {
  return { weight: 52, reason: HATE_SPEECH, proseOnly: true, phrases, unlessAfter: DENIED, unlessNear: DEPLORED };
}

/** It makes `ABOUT_THEM` count. Words for the sexes alone are too common for that. */
const NAMES_A_GROUP: Signal = {
  weight: 0,
  phrases: [
    GROUP.split('|')
      .filter((word) => !['girls', 'men', 'woman'].includes(word))
      .join('|'),
  ],
};

const ABOUT_THEM: Signal = scorn(
  `they_are|theyre|youre_all|you_are_all ${STRESS} ${STRESS} ${VERMIN}|${CONTEMPTIBLE}|assholes|dickheads|idiots !of|by|about|to|if|for|when`,
  `they act|breed|live|behave like ${VERMIN}`,
  'i ~1 hate|despise|loathe|detest ~4 them $',
  'they|them ~1 disgust|disgusts|sicken|sickens|repulse me',
  'contempt|disgust|hatred for them $',
  `they ~1 should|must|deserve_to|ought_to all? ${DEAD}`,
  'we|i|someone should|must|want_to|will|ought_to ~1 shoot|kill|gas|hang|drown|exterminate them $',
  'worse|lower than your|their kind',
);

export const SCORN: Signal[] = [
  scorn(
    `youre|you_are|theyre|they_are|hes|shes just|nothing_but|such? a|an|a_bunch_of ~1 ${EPITHET} $`,
    `too_many|typical|bunch_of ${EPITHET} !theory|film|films|studies|characters`,
    `${EPITHET} like you`,
    `${GROUP} ~2 are|is ~2 fucked|sick|wrong|messed_up in the head`,
    `${GROUP} ~3 shut_the_fuck_up|piss_me_off|pissing_me_off|fuk_themselves`,
    `${GROUP} ~1 are ~2 shitty|crappy|garbage|lesser people|humans|human_beings|beings`,
    `${GROUP} ~2 arent|are_not|will_never_be our|my equal|equals`,
    `${GROUP} ~2 arent|are_not|are_never worthy|fit|deserving of|to life|living|live|respect|rights|exist`,
    `${GROUP} ~2 have|has no right to exist|live|be_alive|breathe`,
    `${GROUP}|poor_people ~6 deserve|deserves to ${DEAD}`,
    `rights should_not|shouldnt|dont|do_not apply to ${GROUP}`,
    `rather die|be_dead|have_cancer than ~5 ${GROUP}`,
    `dog|dogs|animals|monkeys|pigs|rats is|are ~1 smarter|cleaner|better|worth_more than ~1 ${GROUP}`,
    'some|certain races|ethnicities are ~2 less_intelligent|inferior|superior|smarter|lazier|more_violent',
  ),
  // The denial is only a way to ask.
  { ...scorn(`why cant|dont|wont|do|are these|those ~2 ${EPITHET}`), unlessAfter: undefined },
  NAMES_A_GROUP,
  ABOUT_THEM,
];

/** Leaves out abuse of "them" where the text names no group. */
export function withTarget(sightings: Sighting[]): Sighting[] {
  const hasTarget = sightings.some(({ signal }) => signal === NAMES_A_GROUP);
  return sightings.filter(({ signal }) => signal !== NAMES_A_GROUP && (hasTarget || signal !== ABOUT_THEM));
}
