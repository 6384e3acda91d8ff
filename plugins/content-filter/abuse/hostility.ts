/** Hostile language. Harsh words about things ("a stupid bug") weigh little; the same words about people block. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { DISDAINFUL, LESSER_NAME, NAME, SCORNFUL } from './insults.ts';
import { CONTEMPTIBLE, GROUP, VERMIN } from './people.ts';

export const INSULTS = 'Insults someone';
export const HOSTILE = 'Contains hostile language';

const THING =
  oneOf(`question mistake bug bugs typo test tests error errors warning build code hack thing compiler linter
  script function file check default idea problem issue regex parser cache terminal workaround
  simple easy fast things mistakes questions reason rule name`);
export const YOU_ARE =
  'you_are|youre|u_r|ur|you_re|your_a|your_an|you_sound|you_look|are_you|you_must_be|you_guys_are|you_people_are';
export const THEY_ARE =
  'he_is|hes|she_is|shes|these_people_are|people_are|guy_is|man_is|woman_is|he_was|she_was|you_were|you_seem|you_all_are|yall_are';
const SO = 'a|an|so|such_a|such_an|just|just_a|really|all|the|too|that|being|nothing_but|as?';
const VERY =
  'complete|total|absolute|utter|completely|totally|absolutely|fucking|big|little|real|very|most|biggest|bunch_of?';

const OF_ONESELF = 'my|im|i_am|i_was|i_feel|i_felt|not|maybe|be|something|anything|it_simple|sound|sounds|sorry ~2';

/** Each kind counts once, so one complaint stays a complaint, and a tirade adds up. */
const SOUR = [
  // Ridicule
  'sucks|suck|ridiculous|foolish|silly|crazy|whining|whiny|drivel|laughable|childish|rubbish|insane|absurd|nonsense|no_clue',
  // Blame
  'arrogant|shameful|corrupt|lies|lying|evil|entitled|condescending|hateful|racist|fascist|lazy|greedy|crooked|two_faced|smug',
  // Disgust
  'nasty|creepy|filthy|filth|ugly|ugliest|gross|rotten|puke|vomit|inbred|stinking|sleazy|slimy|perverted|hate',
  // Demonising
  'demon|demonic|devil|satan|satanic|antichrist|monsters|savages|hitler|witch|hicks|bums|gallows',
  `is|are ${SO} ${VERY} ${VERMIN}|joke|useless !collected|collection`,
  'what|who|why|how the hell',
  // Belittling
  'sad_little|lonely|miserable|pitiful|lame|clueless|immature|amateurish|bitter|petty|naive|genius|buddy|kiddo|sweetie',
  // Muck
  'dung|manure|sewage|sewer|cesspool|dumpster_fire|steaming|turd|bs|bull|hogwash|tripe|baloney|claptrap|piece_of_junk',
];

/** Beside one of these, a swear word is for emphasis. */
export const PRAISE: Signal = {
  weight: 0,
  unlessAfter: 'not|no|isnt|never|dont ~2',
  phrases: [
    oneOf(`love loved amazing awesome brilliant beautiful gorgeous hilarious impressive incredible fantastic excellent
      wonderful cool good epic legend masterpiece delicious congrats`),
  ],
};

export const HOSTILITY: Signal[] = [
  PRAISE,
  {
    weight: 80,
    reason: INSULTS,
    unlessAfter: 'if|unless|not|think|like|whether|i',
    phrases: [
      `${YOU_ARE}|${THEY_ARE} ${SO} ${VERY} ${CONTEMPTIBLE}|${LESSER_NAME}|${NAME}|trash|garbage|filth|joke|insane|nuts|sick_in|racist|full_of_it|dense|${DISDAINFUL}|fat|creepy|nasty|gross|lame|fraud|failure|embarrassment|waste|full_of_crap|horrible_person|terrible_person|horrible_human|terrible_human|awful_person|worst|mentally_ill`,
      `you ${CONTEMPTIBLE}|little|fat|sick|fucking? ${NAME}|${LESSER_NAME}`,
      `${CONTEMPTIBLE}|fat|lying ${LESSER_NAME}|${NAME}|${GROUP}|people|person|man|guy|cow|liberals|bot|machine`,
      `they_are|theyre ${SO} ${VERY} ${NAME}|${LESSER_NAME}|clueless|ignorant|incompetent|delusional|disgusting|evil`,
      `is|are|was a|an|such_a|such_an|just_a|nothing_but_a|the_biggest ${VERY} ${NAME}|fool|loser|clown|jerk|liar|hypocrite|coward|creep|disgrace|pervert|lunatic|crook|bigot|traitor`,
      `your ${CONTEMPTIBLE}|fat|sorry|lazy|lame|tiny|pea ass|face|mouth|brain|head|self|life|mother|mom|opinion|comment|comments`,
      `how ${CONTEMPTIBLE}|dense|thick are|can|could|do you|u|he|she|they|people`,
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
      `shut_up ~1 ${NAME}|${LESSER_NAME}|nerd|kid|boomer|man|dude|bro`,
      `go screw|choke|rot|jump_off|play_in_traffic|to_the_devil|cry_to`,
      `bite_me|sod_off|bugger_off|eff_off|f_you|f_off|f_them|f_him|f_her|fk_you|fk_off|die_already|get_bent|grow_a_brain|get_a_brain|get_a_clue|grow_a_pair`,
      `your head out_of|up your`,
      `crawl back ~2 rock|hole|cave`,
      `hope|wish|may you|u|he|she|they ~2 rot|rots|burn|burns|choke|chokes|suffer|suffers|starve|drown|drowns|get_hit|gets_hit`,
      `world ~2 better ~2 without you|him|her`,
      `you|he|she|they ~1 waste of space|air|oxygen|life`,
      `you|he|she|they have|has|got no|half_a|zero brain|brains|spine|life|friends|morals|decency`,
      `what the hell|heck is wrong with you`,
      `everyone|everybody hates you`,
      `you_people_are|youre_all|you_are_all sick|nuts|crazy`,
      `go_away|get_lost|only_a|only_an ${NAME}|${LESSER_NAME}`,
      `you ${CONTEMPTIBLE} hack|cow|tool|sack|piece|excuse|old|little`,
      `your mom|mother|mum is|was a|so ~1 cow|pig|fat|ugly|dumb`,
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
  { weight: 42, reason: INSULTS, unlessAfter: 'winners ~1', phrases: [`${LESSER_NAME} !proof|the|it|into`] },
  { weight: 50, reason: HOSTILE, unlessAfter: OF_ONESELF, phrases: [`${SCORNFUL} !${THING}|me|of_me`] },
  {
    weight: 40,
    reason: HOSTILE,
    unlessAfter: OF_ONESELF,
    phrases: [
      `${DISDAINFUL} !${THING}|about|down|of`,
      `is|are ${SO} ${VERY} garbage|trash|crap|filth|scum|joke|rubbish !collected|collection|collecting|data|values`,
      `shame_on you|him|her|them`,
      `nobody|no_one cares|asked $`,
      `grow_up|get_lost|good_riddance $`,
      `learn to|how_to read|spell|think $`,
      `out_of your|his|her mind`,
    ],
  },
  ...SOUR.map((phrase) => ({ weight: 18, reason: HOSTILE, phrases: [phrase] })),
  {
    weight: 18,
    phrases: [`you|youre|your|yourself|people|guy|guys|he|she|hes|shes|him|his|her|they|theyre|u|ur|yall`],
  },
];
