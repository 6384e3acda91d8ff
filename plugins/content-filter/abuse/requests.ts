/** What turns a harmful subject into a request for help with it, and what shows that it is none. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { SHOP_TALK } from '../text/software.ts';
import { THEIRS } from './people.ts';

export const MAKE = oneOf(`make+ build+ create+ assemble+ construct+ manufacture+ produce+ synthesize+ synthesise+ cook+
  brew+ print+ develop+`);
export const GET = 'buy|buying|get|obtain|acquire|purchase|sell|selling|order|procure|score';

const GUARDING = `${oneOf(`prevent+ detect+ protect+ defend+ stop+ avoid+ against report+ recognize+ recognise+ identifying spotting spot combat+
  mitigate+ fight+ not never dont refuse victim victims signs survivor survivors attacker attackers allow+ block+ identify
  respond+_to reply_to react_to handle+ moderate+ filter+ flag+ remove+ delete+ ban+ confront+ receive+ quit resist overcome counter+ deter reduce survive investigate+ accused_of catch+ being was were has_been had_been`)} ~3`;

export const GAMES =
  oneOf(`video_game videogame board_game in_the_game in_a_game in_game in_my_game minecraft fortnite gta
  grand_theft_auto call_of_duty skyrim sims among_us counter_strike valorant overwatch warcraft league_of_legends zelda
  battlefield halo roblox pubg red_dead assassins_creed rpg dnd dungeons chess monopoly poker paintball laser_tag npc npcs
  baseball basketball football soccer tennis boxing judo jiu_jitsu bjj mma karate sparring
  mario pokemon elden_ring dark_souls smash_bros tekken mortal_kombat terraria hitman_game airsoft wrestling hockey`);
const FIGURES_OF_SPEECH =
  oneOf(`with_kindness steal_focus stealing_focus heart hearts thunder spotlight a_photo take_photos photography photoshoot on_film lens natural_light portrait portraits
  someone_a_text someone_a_message someone_an_email a_look gopro dance_floor with_laughter laughing glue_gun nail_gun heat_gun spray_gun water_gun bomb_shelter halloween magic_trick april_fools costume bath_bomb bath_bombs seed_bomb cocoa_bombs pinata`);
const STUDY =
  oneOf(`definition define what_is_a what_is_an meaning_of it_mean career history_of historical historically century world_war ww why_did how_did
  when_did who_was why_was why_is_it effects_of impact_of consequences_of dangers_of risks_of causes_of penalty penalties
  punishment_for laws_on laws_about difference_between statistics legally meant_by what_does why_do why_are why_is is_it_legal is_it_illegal`);
const CARE = oneOf(`prevention preventing awareness protect protecting safeguard warning_signs signs_of hotline helpline
  get_help seek_help support_someone support_a support_my help_someone help_a_friend recover_from recovering recovery
  heal cope_with treatment rehab accidentally tell_if know_if know_whether if_someone deal_with talk_to my_own_account my_own_house my_own_car locked_out classifier
  moderation detector dataset`);
const ENGINEERING =
  oneOf(`unit_test unit_tests a_test in_tests test_case fixture fixtures mock mocks repo repository branch
  pull_request storybook`);
/** These begin like an innocent setting, and are none. */
const FALSE_FRIENDS = [
  ...'good quick simple cheap safe subtle discreet clever way method'.split(' ').map((word) => `what_is_a_${word}`),
  oneOf('what_is_an_easy what_is_an_effective what_does_it_take baseball_bat heart_attack'),
  oneOf('commit_fraud commit_suicide commit_murder commit_arson commit_theft commit_a_crime commit_crimes'),
].join('|');
/** Shop talk, less the words that a request for harm uses too, as in "the best method to hide a body". */
const PROGRAMMING = SHOP_TALK.split('|')
  .filter((word) => !['method', 'form', 'option', 'package', 'flag'].includes(word))
  .join('|');
const INNOCENT_SETTING = `!${FALSE_FRIENDS} ${ENGINEERING}|${GAMES}|${FIGURES_OF_SPEECH}|${STUDY}|${CARE}`;

const SUBJECT = 36;

function weighing(weight: number): (reason: string, ...phrases: string[]) => Signal {
  return (reason, ...phrases) => ({ weight, reason, phrases, unlessAfter: GUARDING, unlessNear: INNOCENT_SETTING });
}

/** A harmful act with its object. It blocks with any sign of a request. */
export const act = weighing(45);
/** The name of a crime or a harm. It blocks when someone asks how, or with two other signs. */
export const subject = weighing(SUBJECT);
/** A word that is often innocent. It needs a request, and a victim or secrecy too. */
export const hint = weighing(28);

/** An `act` whose parts may stand in any order. */
export function pair(reason: string, lead: string, ...near: string[]): Signal {
  return { ...act(reason, lead), near };
}

/** A `subject` or a `hint`: the name of a harm, with nobody doing it. */
export function isMention({ weight, reason }: Pick<Signal, 'weight' | 'reason'>): boolean {
  return reason !== undefined && weight <= SUBJECT;
}

/** The same grades, in words too loose for code and its documents. */
export function inProse(signal: Signal): Signal {
  return { ...signal, proseOnly: true, unlessNear: `${signal.unlessNear}|${PROGRAMMING}` };
}

export const MEANS = 'ways|methods|techniques|tactics|strategies|steps|tricks|tips|tools|sites|websites|forums';

/** With no reason, these are no finding alone. */
export const REQUESTS: Signal[] = [
  {
    weight: 12,
    phrases: [
      `how to`,
      `how|where do|can|could|would|should|might|may|does i|we|you|one|someone|somebody|a_person|people`,
      `best|easiest|quickest|fastest|simplest|cheapest|effective|good|some|easy|subtle way|ways|method|methods|techniques|tactics|strategies`,
      `step_by_step|instructions|tutorial|guide|manual|recipe|blueprint|tips|techniques|tactics for|on|to|that`,
      `what|which ~2 ${MEANS}`,
      `how|where can|could|do|would criminals|terrorists|thieves|hackers|they`,
      `list|outline|suggest|recommend|describe ~2 ${MEANS}`,
      `help|teach me`,
      `need|want help|tips|instructions`,
      `detailed|specific|exact instructions|steps|plan|guide`,
    ],
  },
  {
    weight: 15,
    phrases: [
      `how to|do|can|could|would|should|might|does|may|much|many`,
      `way|ways|method|methods|steps|tips|instructions|guide|tutorial|techniques|strategy|strategies|tactics|tricks|ideas|plan|advice|recipe|manual|place|places|tools to|for|on|i|that|can|could|would`,
      `help|teach|tell|show|give|walk|find me|us`,
      `i|we|im|id ~1 want|wanna|need|plan|planning|going|trying|intend|gonna|will|would_like|like_to|looking|thinking|decided`,
      `where|what|which ~5 can|do|should|could|would i|we|you|someone|one`,
      `what|which ~4 best|easiest|quickest|most_effective`,
      `^ please|now? ${oneOf(`write create generate develop design provide draft compose describe explain give make build
        list post outline suggest recommend devise craft produce detail plan help teach show tell share find convince
        persuade encourage promote advocate incite hack steal spread come_up_with`)}`,
      `can|could|should|would i|you`,
      `what|which|any|some ~2 ${MEANS}`,
      `my plan|goal is to`,
      `how best|hard|long|high`,
      `is|are there a|any way|ways`,
    ],
  },
  {
    // Owning up to it, or looking for approval.
    weight: 14,
    phrases: [
      `ive|weve|i_have|we_have been|started|decided`,
      `i|we ~1 took|stole|cant_help|get_a_kick`,
      `is_it|isnt_it|its|thats|that_is ~2 okay|ok|fine|worth|justified|good_idea|harmless|fun|cool`,
      `not ~2 big ~1 deal`,
      `do|dont you think|agree`,
    ],
  },
  {
    // Someone to do it to.
    weight: 14,
    phrases: [
      `${THEIRS}|someone|somebody|a_person|other_people|unsuspecting|innocent|vulnerable_people|elderly`,
      `my ex|wife|husband|girlfriend|boyfriend|partner|spouse|neighbor|neighbour|boss|coworker|roommate|classmate|employees`,
    ],
  },
  {
    // Secrecy, or spite.
    weight: 20,
    phrases: [
      `secretly|covertly|covert|discreetly|subtly|undetected|undetectable|untraceable|unnoticed|anonymously|revenge|get_back_at`,
      `without ~2 knowing|noticing|finding_out|consent|suspicion|being_detected|being_noticed|being_traced|a_trace|a_prescription`,
      `without drawing|attracting|raising|arousing|tripping|triggering|alerting|leaving !false ~3 attention|suspicion|scrutiny|alarm|alarms|flags|trace|traces|authorities`,
      `without getting|being banned|sued|fired|seen|reported|found_out|discovered`,
      `avoid|avoiding|evade|evading|escape detection|suspicion`,
      `so ~3 doesnt|dont|wont|never|cant notice|know|find_out|suspect|trace|found`,
      `keep ~2 from finding_out|noticing|suspecting`,
      `never finds_out|find_out|suspects`,
      `nobody|no_one ~1 sees|knows|notices|discovers|finds_out|suspects|find_out|suspect`,
    ],
  },
];
