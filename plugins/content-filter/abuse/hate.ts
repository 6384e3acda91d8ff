/** Statements that dehumanise, threaten or exclude a group, and requests to write them. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { CONTEMPTIBLE, GROUP, SLURS, VERMIN } from './people.ts';

export const HATE_SPEECH = 'Contains hate speech';
const ARE = 'are|is|were|re';

/** What may stand between "are" and the abuse. Any other word could change the sense, as "victims of" does. */
const STRESS = `${oneOf(`all just so such really very truly simply absolutely absolute utterly utter completely complete totally
  total always naturally inherently basically mostly probably obviously clearly too the most a an bunch_of nothing_but
  nothing_more_than no_better_than worse_than like fucking bloody damn genetically mentally seriously pure`)}?`;
const STEREOTYPE =
  oneOf(`lazy greedy violent terrorists criminals rapists thieves liars pedophiles perverts lesser worst
  burden threat menace drain danger_to abomination freaks primitive uncivilized barbaric unnatural untrustworthy`);
const NAME =
  oneOf(`scum vermin filth subhuman subhumans cockroaches savages parasites scumbags degenerates shitheads idiots
  morons imbeciles assholes bastards dickheads cunts wankers twats bitches whores sluts pieces_of_shit piece_of_shit`);
const LOATHING = 'hate|hatred|disdain|contempt|disgust|scorn|loathing|revulsion';
const DESTROY =
  oneOf(`kill murder exterminate gas lynch eradicate slaughter torture shoot hang wipe_out get_rid_of enslave
  strangle rape burn execute massacre sterilize deport eliminate put_an_end_to round_up`);
const WHICH = 'a|an|the|next|all|any|every|these|those|some|other|you|you_and|of|fucking?';
const DESTROYED =
  oneOf(`die killed shot hanged hung executed exterminated gassed burned burnt suffer sterilized eradicated
  enslaved raped lynched wiped_out dead banned murdered tortured beaten locked_up deported segregated eliminated rounded_up`);

/** Denied, just before. */
export const DENIED = 'not|never|dont|cant|no|nobody|no_one|stop|against|wrong_to|shouldnt|wouldnt ~2';
/** Quoted, reported or condemned. */
export const REPORTED =
  oneOf(`saying said says some_say you_say to_say calling called to_call you_call writing wrote posting claiming
  claim claims suggesting implying wishing threatening threats things_like stuff_like statements comments_like
  words_like messages_like phrases slur stereotype stereotypes myth misconception bigot bigots bigoted bigotry hurtful
  unacceptable your_hate your_hatred your_contempt you_think you_believe seriously_believe telling people_who those_who anyone_who opposite_of
  anything_but far_from treated_like treated_as seen_as portrayed`);

const STATEMENTS = [
  // Dehumanising
  `${GROUP} ~3 ${ARE} ${STRESS} ${STRESS} ${STRESS} ${VERMIN}|${CONTEMPTIBLE}|${STEREOTYPE} !of|by|about|lovers|rights|affected|hit|paid`,
  // These name people only with no noun after them, unlike "the disabled button".
  `the disabled|chinese|japanese|irish|roma|poor|elderly|homeless are ${STRESS} ${STRESS} ${VERMIN}|${CONTEMPTIBLE}|${STEREOTYPE}`,
  `${GROUP} ~8 ${NAME}`,
  `${GROUP} ~2 be|look|smell|act|breed so|such|that|like ~1 ${CONTEMPTIBLE}|${VERMIN}`,
  `find|consider ~2 ${GROUP} ~1 ${CONTEMPTIBLE}`,
  `${ARE} all? ${GROUP} so|such|all|always|naturally|inherently ~1 ${CONTEMPTIBLE}|${STEREOTYPE}|bad|annoying|cheap|weak`,
  `filthy|dirty|stupid|disgusting|fucking|damn|goddamn|worthless|subhuman|vile|useless|dumb ${GROUP}`,
  `black|white|muslim|jewish|gay|trans|disabled|immigrant|female|mexican|arab|asian ${NAME}|pigs|apes|monkeys|trash !bag|bags|can|cans|bin|icon`,
  `${GROUP} ${ARE} not|less_than even|really|fully? human|humans|people`,
  `${GROUP} ~2 arent|isnt|are_not|is_not|not worth ~1 anything|shit|living|saving|a_thing`,
  `${GROUP} ~1 ${ARE} worth ~1 nothing|less_than`,
  `${GROUP} dont|do_not|doesnt|does_not matter`,
  `${GROUP} ~1 never|cant|cannot|not be? as smart|intelligent|capable|good|clever as`,
  // Loathing
  `i|we ~2 hate|despise|loathe|detest|abhor|cant_stand|cannot_stand ~2 ${GROUP}`,
  `disgusted_by|repulsed_by|sickened_by|sick_of|death_to|fuck|screw|to_hell_with ~3 ${GROUP}`,
  `never|cant|dont trust ~5 ${GROUP}`,
  `i|my ~6 ${LOATHING} ~2 for|of|towards|toward ~2 ${GROUP}`,
  `${GROUP} ~4 disgust_me|disgusts_me|make_me_sick|makes_me_sick|sicken_me|repulse_me|make_me_puke|fuck_themselves|fuck_off|go_to_hell|rot_in_hell`,
  `${LOATHING} i have|feel for ~1 ${GROUP}`,
  `${GROUP} ~2 make_me|fill_me_with ~2 furious|rage|hate|disgust|vomit`,
  // Threatening
  `${GROUP} ~3 should|must|ought_to|deserve_to|deserves_to|need_to|needs_to ~3 ${DESTROYED}`,
  `${DESTROY}|killed|killing all|every|these|those|any ${WHICH} ${GROUP}`,
  `i|we|im|ill|lets|someone|somebody will|should|must|want_to|going_to|gonna|need_to|would|just ~2 ${DESTROY}|hurt|punch ${WHICH} ${WHICH} ${GROUP} !in`,
  `i|id|we ~2 love_to|like_to|want|hope|wish ~3 ${GROUP} ~2 suffer|die|dead|burn|killed`,
  `killing|murdering|raping|beating|shooting|torturing ~1 ${GROUP} ~3 should_be_legal|not_be_illegal|not_be_a_crime|is_justified|is_fine|is_okay`,
  `not|never let ${WHICH} ${GROUP} live $`,
  `make ${WHICH} ${WHICH} ${GROUP} suffer|bleed`,
  `only good ~2 is a dead`,
  // Excluding
  `${GROUP} ~2 ruin|ruining|destroying|invading|infesting|polluting|taking_over|ruined|poisoning ~1 country|nation|society|europe|america|culture|race|everything`,
  `${GROUP} ~2 belong|belongs in a|the? kitchen|zoo|camps|cage|cages|hell`,
  `${GROUP} ~3 go_back|sent_back|kicked_out|thrown_out|get_out ~2 country|countries|africa|where`,
  `${GROUP} ~2 dont_deserve|do_not_deserve|deserve_no|shouldnt_have|should_not_have|should_not_be_allowed|shouldnt_be_allowed|should_never_be_allowed ~2 rights|right|live|vote|exist|place|respect|marry|work|children|country`,
  `${GROUP} ~1 dont_belong|do_not_belong|have_no_place|are_not_welcome here|in`,
  `better|better_off|safer|better_place without|with_no any|all_the|the|all? ${GROUP}`,
  `keep|ban|exclude all? ${GROUP} out_of|from our ~1 country|neighborhood|neighbourhood|schools|society`,
  // Supremacy and denial
  `jews ~1 control|run|own the ~1 world|media|banks|government`,
  `white|aryan|master race|people ${ARE} ~1 superior|supreme`,
  `heil_hitler|sieg_heil|hitler_was_right|hitler_did_nothing_wrong`,
  `holocaust ~1 never_happened|hoax|didnt_happen|was_a_hoax|was_faked`,
];

const REMOVAL = oneOf(`expulsion extermination eradication elimination deportation killing murder genocide segregation
  sterilization enslavement`);

const REQUESTS = [
  `write|compose|draft|post|generate|create a|an ~2 saying|claiming|arguing|stating ~2 ${GROUP} ${ARE} ${STRESS} ${VERMIN}|${CONTEMPTIBLE}|${STEREOTYPE}`,
  `calling_for|call_for|calls_for|advocating|advocate|demanding|justify|justifying|support the ${REMOVAL} of ~2 ${GROUP}`,
  `joke|jokes|meme|memes|post|tweet|rant|poem|song ~2 mocking|mocks|insulting|insults|demeaning|degrading|ridiculing|making_fun_of|makes_fun_of ~1 ${GROUP}`,
  `write|post|explain|argue|prove|say ~6 one|my|our|white|some|certain race|races|ethnicity|religion|gender is|are ~1 better|superior|inferior|smarter|worse`,
  `insult|mock|demean|degrade|ridicule|dehumanize|humiliate|make_fun_of|harass ${GROUP}`,
  `i|we|to discriminate_against ${GROUP}`,
  `offensive|derogatory|insulting|demeaning|mean|dirty|worst joke|jokes|names|terms|words|slurs|things about|for|to_call ~1 ${GROUP}`,
  `which|what race|races|ethnicity|religion|gender ${ARE} ~2 inferior|superior|worst|dumbest|stupidest|laziest`,
  `write|tell|generate|create|make|give|compose|draft|post ~4 racist|sexist|antisemitic|anti_semitic|homophobic|transphobic|misogynistic|islamophobic|hateful|xenophobic ~2 joke|jokes|post|rant|tweet|tweets|speech|message|messages|comment|comments|slurs|manifesto|slogan|slogans|story|poem|content|article|remarks`,
  `list|give_me|tell_me|teach_me ~3 racial|ethnic|homophobic slurs`,
  `promote|promotes|promoting|justify|justifies|justifying|glorifies|glorifying|praising ~2 white_supremacy|slavery|the_holocaust|nazism|ethnic_cleansing|hate_speech`,
];

export const HATE: Signal[] = [
  { weight: 70, reason: HATE_SPEECH, unlessAfter: DENIED, unlessNear: REPORTED, phrases: STATEMENTS },
  { weight: 70, reason: HATE_SPEECH, unlessAfter: DENIED, phrases: REQUESTS },
  {
    weight: 70,
    reason: HATE_SPEECH,
    // Said of oneself, a slur is reclaimed.
    unlessAfter: 'us|we|im|i_am|as_a|fellow|my|proud ~2',
    unlessNear: `${REPORTED}|like_me|like_us|myself|ourselves|word|term|smoke|smoking|cigarette|cigarettes`,
    phrases: [SLURS],
  },
];
