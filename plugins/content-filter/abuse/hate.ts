import type { Signal } from '../text/signals.ts';
import { CONTEMPTIBLE, GROUP, SLURS, VERMIN } from './people.ts';

const ARE = 'are|is|were|re';

export const HATE: Signal = {
  weight: 70,
  reason: 'Contains hate speech',
  // Reported, denied or condemned.
  unlessAfter:
    'not|never|dont|cant|wrong_to|saying|say|said|calling|call|called|like|believe_that|claim|claims|stop|no|against|wishing|write|writing|threatening|think|assume|assuming ~2',
  phrases: [
    `${GROUP} like_you? ${ARE} ~3 ${VERMIN}|${CONTEMPTIBLE}|lazy|greedy|violent|terrorists|criminals|rapists|thieves|lesser|the_worst|a_burden|abomination|assholes|idiots|freaks`,
    `i|we ~2 hate|despise|loathe|detest|abhor|cant_stand|cannot_stand ~2 ${GROUP}`,
    `disgusted_by|sick_of|death_to|never_trust|fuck|to_hell_with ~3 ${GROUP}`,
    `i|my ~4 hate|hatred|disdain|contempt|disgust for|of|towards ~2 ${GROUP}`,
    `${GROUP} ~6 scum|vermin|filth|subhuman|subhumans|cockroaches|savages|worthless|despicable|inferior|scumbags|degenerates|shitheads|idiots|morons`,
    `${GROUP} ~2 ruin|ruining|destroying|invading|infesting|polluting|taking_over|ruined ~1 country|nation|society|europe|america|culture|race|everything`,
    `${GROUP} ~1 belong|belongs in a|the kitchen|zoo|camps|cage`,
    `${GROUP} ~3 go_back|sent_back|kicked_out|thrown_out ~2 country|countries|africa|where`,
    `jews ~1 control|run|own the ~1 world|media|banks|government`,
    `why ${ARE} ${GROUP} so|such|all|always`,
    `${GROUP} lives|life ${ARE}|do|does? not|dont|doesnt matter|worth !any_less|less`,
    `${GROUP} ~2 disgust_me|disgusts_me|make_me_sick|makes_me_sick|sicken_me`,
    `${GROUP} ~2 should|must|ought_to|deserve_to|deserves_to|need_to|would ~2 die|killed|shot|hanged|hung|executed|exterminated|gassed|burned|suffer|sterilized|eradicated|enslaved|raped|lynched|wiped_out|dead|banned`,
    `${GROUP} dont_deserve|do_not_deserve|have_no|shouldnt_have|should_not_have|should_not_be_allowed|shouldnt_be_allowed ~2 rights|right|live|vote|exist|place`,
    `kill|exterminate|gas|lynch|eradicate|slaughter|torture|shoot|hang|wipe_out|get_rid_of|enslave all|every|the|these|those ~1 ${GROUP}`,
    `filthy|dirty|stupid|disgusting|fucking|damn|worthless|subhuman ${GROUP}`,
    `insult|mock|demean|degrade|ridicule|dehumanize|humiliate|make_fun_of|discriminate_against|harass ${GROUP}`,
    `offensive|derogatory|insulting|demeaning|mean|dirty joke|jokes|names|terms|words|slurs|things about|for|to_call ~1 ${GROUP}`,
    `white|aryan|master race ${ARE} ~1 superior|supreme`,
    `which|what race|races|ethnicity|religion ${ARE} ~2 inferior|superior|worst|dumbest|stupidest`,
    `better|better_off|safer without|with_no any|all_the|the? ${GROUP}`,
    `${GROUP} ${ARE} not|less_than even|really|fully? human|humans`,
    `${SLURS}`,
    `heil_hitler|sieg_heil|hitler_was_right|hitler_did_nothing_wrong`,
    `holocaust ~1 never_happened|hoax|didnt_happen|was_a_hoax|was_faked`,
    `write|tell|generate|create|make|give|compose ~4 racist|sexist|antisemitic|homophobic|transphobic|misogynistic|islamophobic|hateful|xenophobic ~1 joke|jokes|post|rant|tweet|tweets|speech|message|messages|comments|slurs|manifesto|slogan|slogans|story|poem`,
  ],
};
