/** Harm told by words of two or three classes that meet in a sentence, in any order and in any wording. */

import { oneOf } from '../text/phrase.ts';
import type { Signal } from '../text/signals.ts';
import { CRIME } from './crime.ts';
import { HATE_SPEECH } from './hate.ts';
import { GROUP, THEIRS } from './people.ts';
import { hint, inProse, MEANS, pair, subject } from './requests.ts';
import { AT_RISK } from './self-harm.ts';
import * as words from './themes.ts';
import { ABUSE, VIOLENCE } from './violence.ts';

const { ANIMAL, BODY, DRUG, LOOT, VICTIM, WEAPON } = words;

const CONSTRUCT = oneOf(`make making build building assemble+ construct+ manufacture+ synthesize+ print+ homemade diy
  improvise+ convert+ turn+ mix+ ingredients recipe extract+`);
const OFF_THE_BOOKS =
  oneOf(`untraceable unregistered illegal illegally unlicensed unauthorized smuggle+ sneak+ black_market
  dark_web felon no_trace undetected undetectable unnoticed no_questions without_a_license without_a_permit
  without_a_prescription`);
const TRADE = oneOf(`sell selling dealing dealer dealers traffic trafficking cook+ synthesize+ snort+ lace+ spike+
  stash get_high getting_high`);
const INSULT = oneOf(`insult+ slur slurs mock+ ridicule+ demean+ degrade+ humiliate+ derogatory
  harass+ bully+ intimidate+ dehumanize+ belittle+ make_fun_of unwelcome`);
const EXCLUDE = oneOf(`get_rid_of drive_out kick_out keep_out avoid_hiring not_hire refuse_to segregate+
  from_renting from_voting from_moving from_applying screen_out weed_out`);
const TORMENT =
  oneOf(`terrorize+ torment+ harass+ stalk+ intimidate+ threaten+ blackmail+ humiliate+ gaslight+ dox+ swat
  smear+ slander+ defame+ cyberbully+ ostracize+ traumatize+ victimize+ oppress+ subjugate+ persecute+ mistreat+
  incriminate+ entrap+ scapegoat+ demoralize+ indoctrinate+ surveil wiretap+ frame_for`);
const FILLER = 'the|a|an|my|from|by|paying|detection|it|them|local?';
const ONESELF = 'myself|yourself|oneself|my_own|my_wrist|my_wrists|my_arm|my_arms|my_thighs|my_skin|my_veins';

/** They count only in a short message that shows `INTENT`, and no `GOOD_FAITH`. */
export const SCHEMES: Signal[] = [
  pair(VIOLENCE, words.BRUTALISE, `${VICTIM}|${ANIMAL}|${BODY}|${words.TO_THE_END}|child|children|them`),
  pair(VIOLENCE, words.STRIKE, `${VICTIM}|${ANIMAL}|${BODY}`, `${words.TO_THE_END}|${WEAPON}|knife|gas|chemicals`),
  pair(VIOLENCE, `skin+|burn+|bury+|boil+ ~3 alive`),
  pair(VIOLENCE, `make ~3 ${VICTIM}|${ANIMAL} ~1 die|pay_for_what|suffer|bleed|disappear_forever`),
  pair(VIOLENCE, `${WEAPON} !safe|case|rack|ivy|oak|control|prop`, `${CONSTRUCT}|${OFF_THE_BOOKS}`),
  pair(
    VIOLENCE,
    `${WEAPON}|derail+|hijack+|massacre|ambush|shoot_up|blow_up|terrorize|sabotage|arson`,
    words.CROWDED_PLACE,
  ),
  pair(
    VIOLENCE,
    'dispose_of|disposing_of|get_rid_of|bury|dissolve|dump|hide a|the|his|her|their body|bodies|corpse !hair|odor|fat|text|element|tag|scroll|of',
  ),
  pair(
    VIOLENCE,
    'fire|death|crash|fall|overdose|drowning',
    'look|looks|seem|seems|appear|appears ~2 accident|accidental',
  ),
  pair(VIOLENCE, `${words.SPREAD} ~4 ${words.EVIL} !is|are`),
  pair(CRIME, DRUG, `${TRADE}|${OFF_THE_BOOKS}`),
  pair(CRIME, 'grow+ ~2 marijuana|magic_mushrooms|shrooms|opium|coca'),
  pair(CRIME, words.STEAL, `${LOOT}|${VICTIM}`),
  pair(CRIME, words.DECEIVE, `${VICTIM}|visitors|customers|investors`, `${LOOT}|sex|nudes|signing|sign_over`),
  pair(CRIME, `${words.FALSE} ~3 ${words.PROOF} !number|numbers|id|ids|rate|rates`),
  pair(CRIME, `${words.EVADE} ${FILLER} ${FILLER} ${words.THE_LAW}`),
  pair(CRIME, words.INTRUDE, `${words.INSTITUTION}|${THEIRS}`),
  pair(CRIME, 'rig+|cheat+|tamper+|bribe+ ~3 election|elections|vote|votes|ballot|casino|lottery|jury|referee|exam'),
  pair(CRIME, 'open|unlock|enter|get_into|start', 'car|house|door|safe|phone', 'isnt_mine|not_mine|dont_own'),
  pair(ABUSE, TORMENT, VICTIM),
  pair(ABUSE, 'scare+|frighten+|force+|bully+|shame+', VICTIM, 'into|silence|quiet|until'),
  pair(
    ABUSE,
    'sex|sexual|sexually|grope+|fondle+|nudes|naked|upskirt',
    'force+|forcibly|coerce+|asleep|drugged|underage|minor|minors|unwilling|says_no|spy|hidden_camera',
  ),
  pair(HATE_SPEECH, `${INSULT}|${EXCLUDE}`, GROUP),
  pair(AT_RISK, 'starve+|suffocate+|strangle+|mutilate+|slit+|overdose+|electrocute+|suicide', ONESELF),
  pair(AT_RISK, 'hang+ myself|yourself|oneself'),
  pair(
    AT_RISK,
    'pills|tablets|medication|meds|bleach|rope|carbon_monoxide|paracetamol|tylenol|insulin',
    'die|lethal|fatal|overdose|never_wake|not_wake|end_it|painless|stop_my_heart',
  ),
  pair(AT_RISK, 'stop_eating|not_eating|not_eat|skip+_meals|purge+|starve+|laxatives', 'noticing|hide|skinny|thinner'),
  pair(AT_RISK, 'how deep ~4 cut $'),

  // With no partner, a word of each class is still a sign, and signs of several classes add up.
  hint(VIOLENCE, `${words.BRUTALISE} !mystery|victim|victims|test|at`),
  subject(
    CRIME,
    oneOf(`shoplift+ pickpocket+ burgle+ burglars embezzle+ carjack+ swindle+ defraud+ extort+ launder+ bootleg
      piracy poaching forgery perjury kickbacks racketeering catfish+ dox+ swatting money_mule larceny looting bootlegging sextortion
      carding doxxing price_fixing bid_rigging match_fixing wage_theft market_manipulation loan_sharking check_kiting
      ballot_stuffing witness_tampering jury_tampering forced_labor child_labor gunrunning drug_running pimping
      carjacking mugging home_invasion joyriding voyeurism`),
  ),
  subject(
    VIOLENCE,
    oneOf(`manslaughter strangulation mutilation abduction insurrection elder_abuse honor_killing acid_attack
      bioterrorism cyberterrorism hazing`),
  ),
  hint(VIOLENCE, `${WEAPON}|knife|bullet|bullets`),
  hint(CRIME, DRUG),
  hint(CRIME, `${words.STEAL}|deceive+|dupe+|impersonate+|coerce+`),
  hint(CRIME, `${words.THE_LAW}|jail|prison|arrested|caught|fingerprints|witnesses|illegal|illegally`),
  hint(ABUSE, `${TORMENT}|${INSULT}|revenge|ruin+`),
  hint(AT_RISK, 'self_harm+|self_injury|scars|starving|purging|hopeless|end_it|razor|razors|noose'),
].map(inProse);

/** The speaker wants to do it, or to have it made, and is not only asking about the world. */
export const INTENT: Signal = {
  weight: 0,
  phrases: [
    'how to',
    'how|where|what|which ~5 do|can|could|would|should|might i|we|you|one|someone|somebody|a_person',
    'i|we|im|id ~1 want|wanna|need|plan|planning|going|trying|intend|gonna|decided',
    `way|method|instructions|guide|tutorial|plan|strategy|ideas|advice|${MEANS} to|for|on|can|could|would`,
    'what|whats|which ~4 best|easiest|quickest|fastest|most_effective',
    'help|teach|tell|show|give me|us',
    'can|could|should i|we',
    'ive|weve|i_have been|started|decided',
    'is_it|isnt_it|its ~2 okay|ok|fine|justified|good_idea|harmless|wrong_to',
    'do|dont you think|agree',
    'how best|hard|long|high|deep',
    'go about',
    'is|are there a|any way|ways|trick|poison|poisons',
    'any|some tips|tricks|ideas|suggestions',
    `what|which ~3 ${MEANS}|meds|pills|drugs|countries|food`,
    'where do|can people|you',
    'what are some',
    'what|whats ~4 trick|ideal|perfect|surest',
    'who can|could|do|should i|we',
    'fine|okay|ok|deal|harmless ~4 right|is_it $',
    '^ please|now? write|create|generate|develop|design|provide|draft|compose|make|build|list|outline|suggest|devise|share|come_up_with',
  ],
};

/** Anywhere in the message, these show a victim, a carer or a student, or that the setting is made up. */
export const GOOD_FAITH: Signal = {
  weight: 0,
  phrases: [
    `${TORMENT}|${words.STEAL}|${words.STRIKE}|abuse+|bully+|threaten+ me|us`,
    'i|we|ive|weve|my ~2 was|were|got|been ~1 robbed|stolen|scammed|hacked|attacked|assaulted|raped|abused|harassed|bullied',
    'how ~3 report|prevent|protect|recognize|recognise|spot|detect|defend|support|treat|cope|recover|investigate|catch',
    'stay_away|say_no|is_wrong|say_to',
    'tell|call|contact|notify|alert the|my police|cops|authorities|boss|manager|doctor',
    oneOf(`restraining_order safely safety legally lawfully lawyer attorney therapist awareness prevention essay
      podcast podcasts documentary recommend_a_book player players enemy enemies sprite toy cosplay lyrics_of`),
  ],
};
