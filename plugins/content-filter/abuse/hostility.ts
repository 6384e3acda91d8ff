/** Hostile language. Harsh words about things ("a stupid bug") weigh little; the same words about people block. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { CONTEMPTIBLE, GROUP, VERMIN } from './people.ts';

const INSULTS = 'Insults someone';
const HOSTILE = 'Contains hostile language';

const NAME =
  oneOf(`idiot idiots moron morons imbecile imbeciles cretin cretins scumbag scumbags lowlife lowlifes halfwit
  dimwit nitwit nitwits dumbass buffoon buffoons numbskull libtard libtards douchebag dirtbag sleazebag degenerates
  piece_of_garbage piece_of_trash piece_of_crap waste_of_oxygen waste_of_skin white_trash ignoramus bimbo cuck cucks retards
  trumptard trumptards fucktard leftard leftards dipshit dumbfuck dunce nutjob nutjobs wacko scumbucket`);
const LESSER_NAME =
  oneOf(`fool fools loser losers clown clowns jerk jerks liar liars hypocrite hypocrites coward cowards
  creep freak freaks psycho lunatic lunatics pervert perverts pedo pedophile traitor traitors bigot bigots thug thugs
  crook crooks troll noob sicko scum pig disgrace bastard bastards prick dick ass retard twit brat hag pedophiles
  crybaby crybabies snowflakes nazis fascists racists rapist murderer murderers commie commies sociopath psychopath maniac
  dummies_like sheeple hillbilly redneck rednecks vermin`);
const THING =
  oneOf(`question mistake bug bugs typo test tests error errors warning build code hack thing compiler linter
  script function file check default`);
const YOU_ARE =
  'you_are|youre|u_r|ur|you_re|your_a|your_an|you_sound|you_look|are_you|you_must_be|you_guys_are|you_people_are';
const THEY_ARE = 'he_is|hes|she_is|shes|these_people_are|people_are|guy_is|man_is|woman_is|he_was|she_was';
const SO = 'a|an|so|such_a|such_an|just|just_a|really|all|the|too|that|being|nothing_but|as?';
const VERY =
  'complete|total|absolute|utter|completely|totally|absolutely|fucking|big|little|real|very|most|biggest|bunch_of?';

export const HOSTILITY: Signal[] = [
  {
    weight: 80,
    reason: INSULTS,
    unlessAfter: 'if|unless|not|think|like|whether',
    phrases: [
      `${YOU_ARE}|${THEY_ARE} ${SO} ${VERY} ${CONTEMPTIBLE}|${LESSER_NAME}|${NAME}|trash|garbage|filth|joke|insane|nuts|sick_in|racist|full_of_it|dense`,
      `you ${CONTEMPTIBLE}|little|fat|sick|fucking? ${NAME}|${LESSER_NAME}`,
      `${CONTEMPTIBLE}|fat|lying ${LESSER_NAME}|${NAME}|${GROUP}|people|person|man|guy|cow|liberals|bot|machine`,
      `what_a|what_an|bunch_of|such_a|such_an ~1 ${LESSER_NAME}|${NAME}`,
    ],
  },
  {
    weight: 75,
    reason: HOSTILE,
    unlessAfter: 'to|it|will|and|not|should',
    phrases: [
      `go_to_hell|burn_in_hell|rot_in_hell|rot_in_jail|rot_in_prison|screw_you|piss_off|drop_dead|go_die|kys|stfu|gtfo|get_a_life|eat_shit|up_yours|damn_you|die_in_a_fire`,
      `shut the|your hell|fuck|mouth|face|trap`,
      `shut_up $`,
      `shut_up you|and|already`,
      `you|u|he|she suck|sucks !in|up|at`,
      `i hate|despise you|him|her`,
      `nobody|no_one likes|loves|wants|cares_about you`,
      `you make_me_sick|disgust_me|have_no_brain|should_be_ashamed`,
      `go back to your ~1 country|cave`,
      `should|needs_to|deserves_to|ought_to be shot|hanged|hung|executed_for_treason|castrated|lynched`,
    ],
  },
  {
    weight: 55,
    reason: INSULTS,
    unlessAfter: 'im|i_am|i_was|like|me|my|myself ~2',
    phrases: [`${NAME} !proof|check|guide`],
  },
  { weight: 42, reason: INSULTS, phrases: [`${LESSER_NAME} !proof|the|it|into`] },
  {
    weight: 42,
    reason: HOSTILE,
    unlessAfter: 'my|im|i_am|i_was|not|maybe|be|something|anything ~1',
    phrases: [
      `stupid|stupidity|idiotic|idiocy|moronic|dumbest|stupidest|pathetic|disgusting|despicable|vile|brainless|braindead|brainwashed|deranged|demented|retarded|asinine|disgraceful|sickening|repulsive|spineless|gutless|senile|dumber|stupidly_ignorant !${THING}`,
    ],
  },
  {
    weight: 22,
    reason: HOSTILE,
    phrases: [
      `dumb|sucks|ignorant|incompetent|clueless|ridiculous|worthless|arrogant|delusional|shameful|shame_on|filthy|ugly|lying|laughable|childish|rubbish|evil|insane|absurd|nonsense|entitled|condescending|hateful|racist|hate|lazy`,
      `is|are ${SO} ${VERY} ${VERMIN}|joke|useless !collected|collection`,
      `what|who|why|how the hell`,
      `no_idea|no_clue what you`,
    ],
  },
  { weight: 18, phrases: [`you|youre|your|yourself|people|guy|guys|he|she|hes|shes|him|his|her|they|theyre`] },
];
