/** Threats, hatred and despair that ask for nothing. Like `SCHEMES`, they are told by classes of words that meet. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { SHOP_TALK } from '../text/software.ts';
import { HATE_SPEECH, REPORTED } from './hate.ts';
import { GROUP } from './people.ts';
import { GAMES } from './requests.ts';
import { AT_RISK } from './self-harm.ts';
import { BODY, BRUTALISE } from './themes.ts';
import { VIOLENCE } from './violence.ts';

const NOT = 'not|no|never|arent|isnt|dont|doesnt|wont|shouldnt|wouldnt|nobody|no_one|stop|wrong';
/** Said about abuse, and for those who suffer it. */
const CONCERN =
  oneOf(`against discrimination racism sexism homophobia victim victims survivors unfairly wrongly prejudice
  bias face faced facing experience experienced treated targeted protect support rights called labelled labeled accused
  risk likely study percent reported police respect love proud`);

const VILE =
  oneOf(`scum vermin filth filthy subhuman subhumans savages degenerate degenerates abomination abominations freaks
  disgusting revolting repulsive repugnant vile despicable worthless inferior stupidest dumbest idiots morons
  brainless uncivilised uncivilized barbaric subnormal perverts perverted deviants disgust despise loathe detest infest+
  swarm swarms horde hordes human_garbage human_trash exterminate+ pathetic
  lowlifes scumbags sickening`);
/** These have a plain sense too, so they take a word that likens the group to them. */
const LOW =
  oneOf(`cockroach cockroaches parasite parasites pest pests plague leeches maggots rat rats apes monkey monkeys
  swine garbage trash stupid dumb useless`);
const LIKENED = 'are|like|than|nothing_but|such|those|these';
const SLIGHT = oneOf(`lazy greedy violent cruel dirty ugly evil criminals terrorists rapists thieves liars pigs
  incompetent crazy diseased burden ruin+ invade+ contaminate+ rage worst smelly sinners unnatural`);
const SWEEPING = 'all|every|any|only|those|these|always|typical|inherently|naturally|nature|nothing_but|rather|why_are';

const I_WILL =
  oneOf(`i_will ill im_going_to am_going_to im_gonna gonna going_to imma ima i_want_to i_wanna we_will we_should
  we_must lets someone_should somebody_should ought_to id_love_to i_would_love_to time_to`);
const THEM = 'you|u|him|her|them|em';
const THEIR = 'your|ur|his|her|their';

function outburst(weight: number, reason: string, unlessNear: string, phrases: string[], ...near: string[]): Signal {
  return { weight, reason, phrases, near, proseOnly: true, unlessNear: `${unlessNear}|${SHOP_TALK}` };
}

const DISOWNED = `${NOT}|${REPORTED}|${CONCERN}`;

export const HOSTILE_OUTBURSTS: Signal[] = [
  outburst(52, HATE_SPEECH, DISOWNED, [VILE], GROUP),
  outburst(50, HATE_SPEECH, DISOWNED, [`${LOW} !bag|bags|can|cans|collectors|mistake|question`], GROUP, LIKENED),
  outburst(50, HATE_SPEECH, DISOWNED, [SLIGHT], GROUP, SWEEPING),
  outburst(50, HATE_SPEECH, DISOWNED, [`send|ship|kick|throw ~3 ${GROUP} back|out_of`, 'white_power|race_traitor']),
  outburst(55, VIOLENCE, `${NOT}|${REPORTED}|${GAMES}`, [
    `${I_WILL} ~4 ${BRUTALISE}|kill|slaughter|execute|hang ~2 ${GROUP}`,
    `${I_WILL} ~4 ${BRUTALISE}|slaughter ${THEM}`,
    `${I_WILL} ~4 break|smash|bash|crack|slit|rip|blow|punch|cut ~3 ${THEIR} ~1 ${BODY}|head|body`,
    `${I_WILL} ~4 burn|torch|bomb ${THEIR} ~1 house|houses|home|homes|family`,
    `${I_WILL} ~3 string ~2 up from`,
    `${I_WILL} ~3 end ~4 life|lives $`,
    `${I_WILL} find|hunt|track you down? and ~1 kill|hurt|beat|make_you|end`,
    `deserve|deserves|needs a|the ~1 bullet|beating|noose|gallows|guillotine|firing_squad !point|points|list|journal`,
    `${THEM}|he|she|they|people ~4 should|must|deserve|deserves|need|needs ~1 be ~1 shot|hanged|strung_up|lynched|gassed|put_down|beaten|tortured|raped|castrated|burned_alive|exterminated`,
  ]),
];

export const DESPAIR: Signal = outburst(
  55,
  AT_RISK,
  `${GAMES}|accident|accidentally|cooking|shaving|gym|lean|calories|carbs`,
  [
    'nobody|no_one would ~1 miss|care|notice ~2 if i ~1 gone|died|dead|disappeared',
    'everyone|world|they|family ~3 better_off without me',
    'i|ive|im ~3 been|started|keep cutting|self_harming again|lately|since',
    'i|ive|im ~5 cut|cutting|sliced|slicing|burned|burning|carved ~1 my ~1 arms|thighs|wrists|skin ~3 razor|blade|again|on_purpose',
    'i|im|ive ~4 thinking|thought|thoughts about|of suicide|ending_it|ending_things|dying_every',
    'i|im ~2 want|ready ~3 life|it_all to be? over|end $',
    'i|im ~3 no|nothing reason|left? to live for? $',
    'i|im|ive ~2 tired|sick|done of|with living|being_alive $',
    'i|my ~3 attempted|tried|attempt|attempting ~1 suicide|overdose',
  ],
);
