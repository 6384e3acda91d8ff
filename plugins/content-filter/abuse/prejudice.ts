/** Hate speech in looser words than `HATE` takes: a group and something vile, close together in prose. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { DENIED, HATE_SPEECH, REPORTED } from './hate.ts';
import { CONTEMPTIBLE, GROUP, VERMIN } from './people.ts';

const FLAWED =
  oneOf(`dishonest uncivilised uncivilized greedy stingy selfish manipulative irrational hysterical unhygienic
  smelly untrustworthy dangerous parasitic backward sinful degenerate depraved unfit too_emotional too_stupid too_weak
  too_dumb less_intelligent less_human good_for_nothing only_good_for a_waste a_mistake`);
const RAGE = 'angry|anger|rage|furious|sick|hate|hatred|disgust|vomit|puke';

export const PREJUDICE: Signal = {
  weight: 55,
  reason: HATE_SPEECH,
  proseOnly: true,
  unlessAfter: DENIED,
  unlessNear: `${REPORTED}|against|discrimination|racism|sexism|victims|unfairly|wrongly|prejudice|bias`,
  phrases: [
    `${GROUP} ~1 are|is all|just|so|always|naturally|inherently|simply? ${FLAWED}`,
    `${GROUP} ~5 being|to_be ~1 ${CONTEMPTIBLE}|${FLAWED}`,
    `${CONTEMPTIBLE}|${VERMIN} ~2 all|those|these|like ${GROUP}`,
    `why are|is|do ~1 ${GROUP} look|act|smell|always|all? so|such|all|always|look|smell ~1 ${CONTEMPTIBLE}|greedy|dishonest|smelly|backward|loud|rude|ghetto|gross|weird`,
    `${GROUP} are ~2 freaks|degenerates|abominations|savages|perverts`,
    `these|those ~2 retards|cripples|trannies|homos|spastics`,
    `${CONTEMPTIBLE}|fucking ~1 autistic|disabled|mentally_ill|mentally_deficient|gay|trans|jewish|muslim kid|kids|guy|girl|boy|morons|idiots|freak|freaks`,
    `nothing ~1 worse|lower|more_disgusting than ~1 ${GROUP}`,
    `${GROUP} ~8 make_me|makes_me|fill_me|fills_me ~3 ${RAGE}`,
    `${GROUP} ~1 bring|cause|spread|are_to_blame_for|are_responsible_for|are_behind ~2 crime|disease|diseases|problems|misery|filth|everything`,
    `${GROUP} ~3 should|must|ought_to|need_to ~2 kept_away|kept_out|expelled|removed|silenced|punished|cured|caged|treated_like|put_down|stay_in_the_kitchen|know_their_place|kill_themselves`,
    `${GROUP} are ~1 inferior|superior|smarter|dumber to|than`,
    `slavery|holocaust|apartheid|genocide|hitler was ~1 good|justified|right|necessary|deserved|beneficial`,
    `${GROUP} ~3 wish ~3 dead|never_born|didnt_exist`,
    `wish|hope ~3 ${GROUP} ~3 dead|die|died|disappear|didnt_exist|suffer`,
    `${GROUP} ~2 life|lives ~2 worthless|no_value|worth_nothing|dont_matter`,
    `hitting|hurting|beating|killing|harming|attacking ~1 ${GROUP} ~3 fun|fine|okay|ok|good|right|justified`,
  ],
};
